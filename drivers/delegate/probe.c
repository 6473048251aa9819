/* The external delegate of the cases in specs/delegates. It shows how a binding treats it.

   It takes the whole of a model with one float32 input and output, and computes
   x * times + add in its place. docs/appendix/delegates.md lists its options. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "delegate_abi.h"

typedef struct {
  Delegate delegate;
  float times, add;
  int fails_to_prepare, fails_to_invoke, counted, destroyed;
} Probe;

static int counted_alive;

/* A destroyed probe is never freed, so that its use cannot pass by luck. */
static Probe *alive(void *delegate, const char *use) {
  Probe *probe = delegate;
  if (probe->destroyed) {
    fprintf(stderr, "the probe delegate was %s after it was destroyed\n", use);
    abort();
  }
  return probe;
}

static Tensor *input_of(Context *context, Node *node) {
  for (int i = 0; i < node->inputs->size; i++) {
    Tensor *tensor = &context->tensors[node->inputs->data[i]];
    if (tensor->allocation_type != CONSTANT) return tensor->type == FLOAT32 ? tensor : NULL;
  }
  return NULL;
}

/* Its parameters start with the delegate. */
static void *init_kernel(Context *context, const char *parameters, size_t size) {
  return *(Delegate *const *)parameters;
}

static void free_kernel(Context *context, void *probe) { alive(probe, "still in an interpreter"); }

static int prepare_kernel(Context *context, Node *node) {
  Tensor *input = input_of(context, node), *output = &context->tensors[node->outputs->data[0]];
  alive(node->user_data, "prepared");
  if (!input || output->type != FLOAT32) return FAILED;
  size_t bytes = sizeof(int) * (1 + input->dims->size);
  return context->resize_tensor(context, output, memcpy(malloc(bytes), input->dims, bytes));
}

static int invoke_kernel(Context *context, Node *node) {
  Probe *probe = alive(node->user_data, "invoked");
  if (probe->fails_to_invoke) {
    context->report_error(context, "the probe's device is lost");
    return FAILED;
  }
  Tensor *input = input_of(context, node);
  float *given = input->data, *result = context->tensors[node->outputs->data[0]].data;
  float add = probe->add + (probe->counted ? counted_alive : 0);
  for (size_t i = 0; i < input->bytes / sizeof(float); i++) {
    result[i] = given[i] * probe->times + add;
  }
  return OK;
}

static int take_all(Context *context, Delegate *delegate) {
  if (alive(delegate, "applied")->fails_to_prepare) {
    context->report_error(context, "the probe's device is busy");
    return FAILED;
  }
  Ints *plan;
  if (context->get_execution_plan(context, &plan) != OK) return FAILED;
  Registration kernel = {init_kernel, free_kernel, prepare_kernel, invoke_kernel};
  kernel.custom_name = "Probe";
  size_t bytes = sizeof(int) * (1 + plan->size);
  Ints *nodes = memcpy(malloc(bytes), plan, bytes);
  int status = context->replace_nodes(context, kernel, nodes, delegate);
  free(nodes);
  return status;
}

/* Gives what is wrong with the option, if anything. */
static const char *set_option(Probe *probe, const char *key, const char *value) {
  if (!strcmp(key, "times")) {
    probe->times = atoi(value);
  } else if (!strcmp(key, "add")) {
    probe->add = atoi(value);
  } else if (!strcmp(key, "add-length")) {
    probe->add = strlen(value);
  } else if (!strcmp(key, "add-alive")) {
    probe->counted = 1;
  } else if (!strcmp(key, "fail")) {
    probe->fails_to_prepare = !strcmp(value, "prepare");
    probe->fails_to_invoke = !strcmp(value, "invoke");
    if (!strcmp(value, "create")) return "the probe's device is missing";
  } else {
    return "the probe has no such option";
  }
  return NULL;
}

EXPORTED Delegate *tflite_plugin_create_delegate(char **keys, char **values, size_t count,
                                                 void (*report)(const char *)) {
  Probe *probe = calloc(1, sizeof(Probe));
  probe->delegate.prepare = take_all;
  probe->delegate.flags = ALLOW_DYNAMIC_TENSORS;
  probe->times = 1;
  probe->add = 100;
  /* The wheels pass the count as an int. */
  for (int i = 0; i < (int)count; i++) {
    const char *problem = set_option(probe, keys[i], values[i]);
    if (problem) {
      if (report) report(problem);
      free(probe);
      return NULL;
    }
  }
  counted_alive += probe->counted;
  return &probe->delegate;
}

EXPORTED void tflite_plugin_destroy_delegate(Delegate *delegate) {
  if (!delegate) return;
  Probe *probe = alive(delegate, "destroyed again");
  probe->destroyed = 1;
  counted_alive -= probe->counted;
}
