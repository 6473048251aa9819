// go-tflite reaches into these structures, so each field that it names has to be at the library's
// offset. The others are there only to take up their room.
#pragma once

#include "c_api.h"

typedef struct TfLiteContext TfLiteContext;
typedef struct TfLiteNode TfLiteNode;
typedef struct TfLiteFloatArray TfLiteFloatArray;
typedef struct { int size; int data[]; } TfLiteIntArray;
typedef struct { TfLiteFloatArray *scale; TfLiteIntArray *zero_point; } TfLiteAffineQuantization;
typedef enum { kTfLiteBuiltinAdd } TfLiteBuiltinOperator;

enum { kTfLiteNoQuantization = 0, kTfLiteAffineQuantization = 1 };
enum { kTfLiteMmapRo = 1, kTfLiteDynamic = 4 };

struct TfLiteTensor {
  TfLiteType type;
  union { char *raw; } data;
  TfLiteIntArray *dims;
  TfLiteQuantizationParams params;
  int allocation_type;
  size_t bytes;
  void *other_pointers[3];
  int other_numbers[2];
  struct { int type; void *params; } quantization;
};

typedef struct {
  void *(*init)(TfLiteContext *, const char *, size_t);
  void (*free)(TfLiteContext *, void *);
  TfLiteStatus (*prepare)(TfLiteContext *, TfLiteNode *);
  TfLiteStatus (*invoke)(TfLiteContext *, TfLiteNode *);
  const char *(*profiling_string)(const TfLiteContext *, const TfLiteNode *);
  int32_t builtin_code;
  const char *custom_name;
  uint64_t others[4];
} TfLiteRegistration;

struct TfLiteContext {
  size_t tensors_size;
  TfLiteStatus (*GetExecutionPlan)(TfLiteContext *, TfLiteIntArray **);
  void *others[5];
  TfLiteStatus (*GetNodeAndRegistration)(TfLiteContext *, int, TfLiteNode **, TfLiteRegistration **);
};

TfLiteStatus TfLiteInterpreterResetVariableTensors(TfLiteInterpreter *);
void TfLiteInterpreterOptionsSetUseNNAPI(TfLiteInterpreterOptions *, bool);
void TfLiteInterpreterOptionsAddBuiltinOp(
    TfLiteInterpreterOptions *, TfLiteBuiltinOperator, const TfLiteRegistration *, int32_t, int32_t);
void TfLiteInterpreterOptionsAddCustomOp(
    TfLiteInterpreterOptions *, const char *, const TfLiteRegistration *, int32_t, int32_t);
