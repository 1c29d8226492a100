//go:build unix

/* Calls in forked children. fork() copies only the calling thread, so the Go runtime that a child
 * inherits would wait for ever on threads that are gone. The child loads a fresh copy of this library,
 * with a runtime of its own, and forwards its calls to that. A child's child does the same again. */
#define _GNU_SOURCE
#include "internal.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* NULL in a child until its first call. */
static call_fn *_Atomic engine = call_go;

/* Held while a copy loads, and across fork(), which would otherwise copy a loader at work. */
static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;

static void lock_loading(void) { pthread_mutex_lock(&loading); }
static void unlock_loading(void) { pthread_mutex_unlock(&loading); }

static void forget_engine(void) {
  engine = NULL;
  unlock_loading();
}

#ifdef __linux__

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <linux/memfd.h>

#define COPY_PREFIX "/proc/self/fd/./"

/* The library's file, mapped at load: by the time of a fork its path may hold another version, and
 * the host may have closed any descriptor. */
static const char *image;
static size_t image_size;

static bool is_copy(const char *path) { return strncmp(path, COPY_PREFIX, strlen(COPY_PREFIX)) == 0; }

static void keep_library(const char *path) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return;
  struct stat status;
  void *mapped = fstat(file, &status) == 0
                     ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                     : MAP_FAILED;
  close(file);
  if (mapped == MAP_FAILED) return;
  image = mapped;
  image_size = (size_t)status.st_size;
}

static bool write_image(int file) {
  for (size_t done = 0; done < image_size;) {
    ssize_t written = write(file, image + done, image_size - done);
    if (written <= 0) return false;
    done += (size_t)written;
  }
  return true;
}

/* The loader knows a library by its path, and an ancestor's dead copy may have had this descriptor's
 * number. More slashes give the same file a path that is new. */
static void *open_under_new_path(int file) {
  char path[1024] = COPY_PREFIX;
  for (size_t end = strlen(path); end < sizeof path - 16; path[end++] = '/') {
    snprintf(path + end, sizeof path - end, "%d", file);
    if (!dlopen(path, RTLD_NOW | RTLD_NOLOAD)) return dlopen(path, RTLD_NOW | RTLD_LOCAL);
  }
  return NULL;
}

static call_fn *load_copy(void) {
  if (!image) return NULL;
  int file = (int)syscall(SYS_memfd_create, "hragree", MFD_CLOEXEC); /* Old glibc has no wrapper. */
  if (file < 0) return NULL;
  void *copy = write_image(file) ? open_under_new_path(file) : NULL;
  close(file);
  return copy ? (call_fn *)dlsym(copy, "hragree_call") : NULL;
}

#else

static bool is_copy(const char *path) {
  (void)path;
  return false;
}

/* On Linux the linker marks the library as never to be unloaded. */
static void keep_library(const char *path) { dlopen(path, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE); }

static call_fn *load_copy(void) { return NULL; }

#endif

__attribute__((constructor)) static void prepare_for_forks(void) {
  Dl_info self;
  if (dladdr(&loading, &self)) {
    /* The original sees to forks, and holds a lock that a concurrent fork() may be waiting for. */
    if (is_copy(self.dli_fname)) return;
    keep_library(self.dli_fname);
  }
  pthread_atfork(lock_loading, unlock_loading, forget_engine);
}

char *call_in_this_process(const char *operation, const char *request,
                           const hragree_options *options) {
  if (!engine) {
    lock_loading();
    if (!engine) engine = load_copy();
    unlock_loading();
  }
  if (!engine)
    return ERROR_RESPONSE("unavailable",
                          "hragree cannot start in this forked process. That takes Linux with /proc, "
                          "memfd_create and free file descriptors. Start workers as new processes "
                          "(parallel::makeCluster in R, the spawn method in Python), or use threads.");
  return engine(operation, request, options);
}
