#pragma once

#include <tensorflow/lite/c/c_api.h>

// The library's structure grows with its version. It is returned through the caller's memory, so
// one with room to spare suits them all.
typedef struct { int32_t num_threads; uint64_t others[63]; } TfLiteXNNPackDelegateOptions;

TfLiteXNNPackDelegateOptions TfLiteXNNPackDelegateOptionsDefault(void);
TfLiteDelegate *TfLiteXNNPackDelegateCreate(const TfLiteXNNPackDelegateOptions *);
void TfLiteXNNPackDelegateDelete(TfLiteDelegate *);
