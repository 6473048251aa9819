/* Preloaded, it changes the process when a file named "mischief" is opened, as native code might. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <fenv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int opened(int folder, const char *path, int flags, int mode) {
  if (strstr(path, "/mischief.bin")) {
    fesetround(FE_UPWARD);
    setenv("MISCHIEF", "a secret", 1);
    if (chdir("/")) abort();
  }
  return syscall(SYS_openat, folder, path, flags, mode);
}

int hook(const char *, int, int) __asm__("open");
int hook(const char *path, int flags, int mode) { return opened(AT_FDCWD, path, flags, mode); }
int hook64(const char *, int, int) __asm__("open64");
int hook64(const char *path, int flags, int mode) { return opened(AT_FDCWD, path, flags, mode); }
int hook_at(int, const char *, int, int) __asm__("openat64");
int hook_at(int at, const char *path, int flags, int mode) { return opened(at, path, flags, mode); }
