/* An external delegate around the XNNPACK of the C library at LIBRARY, and its faulty forms.

   takes=CODE  Only operators of this builtin code.
   static=1    It takes no model with dynamic tensors.
   fault=NAME  wrong, crash or refuse in invoke; or reject, as it is applied.
               fp16 rounds each result to its 11 bits. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "delegate_abi.h"

typedef struct {
  Delegate delegate, *xnnpack;
  int takes;
  char fault[16];
} Plugin;

static void *library;
static Plugin *applying;
static int (*replace_nodes)(Context *, Registration, const Ints *, Delegate *);
static int (*invoke_xnnpack)(Context *, Node *);

static int invoke_wrongly(Context *context, Node *node) {
  int status = invoke_xnnpack(context, node);
  Tensor *output = &context->tensors[node->outputs->data[0]];
  if (output->type == FLOAT32 && output->bytes) *(float *)output->data += 1;
  return status;
}

static int invoke_in_fp16(Context *context, Node *node) {
  int status = invoke_xnnpack(context, node);
  for (int i = 0; i < node->outputs->size; i++) {
    Tensor *output = &context->tensors[node->outputs->data[i]];
    uint32_t *bits = output->data;
    for (size_t at = 0; output->type == FLOAT32 && at < output->bytes / 4; at++) {
      bits[at] = (bits[at] + 0x1000) & ~0x1FFFu;
    }
  }
  return status;
}

static int crash(Context *context, Node *node) { abort(); }

static int refuse(Context *context, Node *node) { return FAILED; }

static int replace_some(Context *context, Registration kernel, const Ints *offered, Delegate *owner) {
  Ints *nodes = calloc(1 + offered->size, sizeof(int));
  for (int i = 0; i < offered->size; i++) {
    Node *node;
    Registration *builtin;
    context->get_node_and_registration(context, offered->data[i], &node, &builtin);
    if (applying->takes < 0 || builtin->builtin_code == applying->takes) {
      nodes->data[nodes->size++] = offered->data[i];
    }
  }
  /* Past these, the argument is whatever lay on the caller's stack. */
  memset(kernel.later_fields + 3, 0, sizeof kernel.later_fields - 3 * sizeof(void *));
  invoke_xnnpack = kernel.invoke;
  if (!strcmp(applying->fault, "wrong")) kernel.invoke = invoke_wrongly;
  if (!strcmp(applying->fault, "fp16")) kernel.invoke = invoke_in_fp16;
  if (!strcmp(applying->fault, "crash")) kernel.invoke = crash;
  if (!strcmp(applying->fault, "refuse")) kernel.invoke = refuse;
  int rejects = nodes->size && !strcmp(applying->fault, "reject");
  int status = rejects ? FAILED : replace_nodes(context, kernel, nodes, owner);
  free(nodes);
  return status;
}

static int prepare(Context *context, Delegate *delegate) {
  applying = (Plugin *)delegate;
  replace_nodes = context->replace_nodes;
  context->replace_nodes = replace_some;
  int status = applying->xnnpack->prepare(context, applying->xnnpack);
  context->replace_nodes = replace_nodes;
  return status;
}

Delegate *tflite_plugin_create_delegate(char **keys, char **values, size_t count,
                                        void (*report)(const char *)) {
  Plugin plugin = {{NULL, prepare, .flags = ALLOW_DYNAMIC_TENSORS}, .takes = -1};
  int is_static = 0;
  for (int i = 0; i < (int)count; i++) {
    if (!strcmp(keys[i], "takes")) {
      plugin.takes = atoi(values[i]);
    } else if (!strcmp(keys[i], "static")) {
      is_static = 1;
    } else if (!strcmp(keys[i], "fault")) {
      strncpy(plugin.fault, values[i], sizeof plugin.fault - 1);
    } else {
      report("no such option");
      return NULL;
    }
  }
  if (!library && !(library = dlopen(LIBRARY, RTLD_NOW))) {
    report(dlerror());
    return NULL;
  }
  plugin.xnnpack = ((Delegate * (*)(void *)) dlsym(library, "TfLiteXNNPackDelegateCreate"))(NULL);
  plugin.delegate.flags = is_static ? 0 : plugin.xnnpack->flags;
  return memcpy(malloc(sizeof plugin), &plugin, sizeof plugin);
}

void tflite_plugin_destroy_delegate(Delegate *delegate) {
  if (!delegate) return;
  ((void (*)(Delegate *))dlsym(library, "TfLiteXNNPackDelegateDelete"))(((Plugin *)delegate)->xnnpack);
  free(delegate);
}
