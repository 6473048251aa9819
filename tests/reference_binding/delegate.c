/* An external delegate that takes no operator. It counts its instances, and binds a buffer
   handle to tensor 0, so that tests can see that it was applied. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The starts of TfLiteTensor and TfLiteContext, and TfLiteDelegate, as in common.h. */
typedef struct {
  int type;
  void *data, *dims;
  float scale;
  int32_t zero_point;
  int allocation_type;
  size_t bytes;
  void *allocation, *name, *delegate;
  int buffer_handle;
} Tensor;

typedef struct {
  size_t tensors_size;
  void *get_execution_plan;
  Tensor *tensors;
} Context;

typedef struct Delegate {
  void *data;
  int (*prepare)(Context *, struct Delegate *);
  void *copy_from_buffer_handle, *copy_to_buffer_handle, *free_buffer_handle;
  int64_t flags;
  void *opaque_delegate_builder;
} Delegate;

enum { ALLOW_DYNAMIC_TENSORS = 1 };

int live_delegates = 0;

static int prepare(Context *context, Delegate *delegate) {
  context->tensors[0].delegate = delegate;
  context->tensors[0].buffer_handle = 7;
  return 0;
}

Delegate *tflite_plugin_create_delegate(char **keys, char **values, size_t count,
                                        void (*report)(const char *)) {
  if (count == 1 && strcmp(keys[0], "fail_with") == 0) {
    report(values[0]);
    return NULL;
  }
  Delegate *delegate = calloc(1, sizeof(Delegate));
  delegate->prepare = prepare;
  delegate->flags = ALLOW_DYNAMIC_TENSORS;
  live_delegates++;
  return delegate;
}

void tflite_plugin_destroy_delegate(Delegate *delegate) {
  free(delegate);
  live_delegates--;
}
