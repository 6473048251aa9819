# A model file, as converters and metadata tools leave it, is misread.
bytes-cut-to-words:
  does: A model's bytes are counted in whole words, and lose up to three at their end.
  first: loading/odd-size
  code: |
    @below("TfLiteModelCreateWithErrorReporter")
    def create(real, address, size, *reporter):
        return real(address, size // 4 * 4, *reporter)
zip-taken-for-the-model:
  does: A file that ends in a zip is taken for an archive of models, and refused.
  first: loading/attached-metadata
  code: |
    import io, zipfile

    @below("TfLiteModelCreateWithErrorReporter")
    def create(real, address, size, *reporter):
        is_archive = zipfile.is_zipfile(io.BytesIO(ctypes.string_at(address, size)))
        return None if is_archive else real(address, size, *reporter)
cut-after-the-flatbuffer:
  does: Only the flatbuffer is kept, so a model whose weights follow it is refused.
  first: loading/weights-after-flatbuffer
  code: |
    import contextlib
    from conformance.core.models.tables import Table

    @below("TfLiteModelCreateWithErrorReporter")
    def create(real, address, size, *reporter):
        with contextlib.suppress(Exception):
            model = Table("Model", ctypes.string_at(address, size))
            offsets = [buffer["offset"] for buffer in model["buffers"][:9]]
            size = min(size, *(offset for offset in offsets if offset > 1))
        return real(address, size, *reporter)
