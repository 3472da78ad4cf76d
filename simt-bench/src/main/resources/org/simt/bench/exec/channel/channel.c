// The program's end of the channel to simt: a connection for each host thread, and one on which simt calls host functions.
// Connection.java describes the messages.
#define _GNU_SOURCE
#include "channel.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

enum Command { RETURN, PRINT, ALLOCATE, FREE, MAP, UNMAP, CALL };
enum Role { PROCESS, FORKED_PROCESS, THREAD, HOST_FUNCTION_THREAD };
enum { EXITING = -1, RETURNED = -2, LOST_STATUS = 70, TRIES_BEFORE_SLEEP = 200 };

struct Deferred {
  struct Deferred *next;
  size_t bytes;
  char message[];
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t hang_up;
static struct Deferred *deferred, **deferred_end = &deferred;
static int service = -1, forked;
static word token;
static __thread int line = -1, calling;
static __thread enum Role role = THREAD;

// simt has ended, and has said why.
static void lost(void) { _exit(LOST_STATUS); }

static void put(int socket, const void *data, size_t bytes) {
  for (size_t done = 0; done < bytes;) {
    ssize_t sent = send(socket, (const char *)data + done, bytes - done, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) lost();
    if (sent > 0) done += sent;
  }
}

// Most answers come sooner than a sleeping thread wakes, so it asks for a while before it sleeps.
static void get(int socket, void *data, size_t bytes) {
  for (size_t done = 0, tries = 0; done < bytes; tries++) {
    ssize_t got = recv(socket, (char *)data + done, bytes - done, tries < TRIES_BEFORE_SLEEP ? MSG_DONTWAIT : 0);
    if (got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN)) lost();
    if (got > 0) done += got;
    else sched_yield();
  }
}

static void print(int socket, size_t bytes) {
  char text[4096];
  for (size_t piece; bytes > 0; bytes -= piece) {
    piece = bytes < sizeof text ? bytes : sizeof text;
    get(socket, text, piece);
    fwrite(text, 1, piece, stdout);
  }
}

static word map(void *address, size_t bytes) {
  void *start = mmap(address, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start != MAP_FAILED && start != address) munmap(start, bytes);
  return start == address;
}

// Does as simt says, until it gives a value to return.
static word obey(int socket) {
  for (;;) {
    word order[5], answer = 0;
    get(socket, order, sizeof order);
    switch ((enum Command)order[0]) {
      case RETURN: return order[1];
      case PRINT: print(socket, order[1]); continue;
      case ALLOCATE: answer = (word)malloc(order[1]); break;
      case FREE: free((void *)order[1]); break;
      case MAP: answer = map((void *)order[1], order[2]); break;
      case UNMAP: munmap((void *)order[1], order[2]); break;
      case CALL: {
        word returned[] = {RETURNED, ((word (*)(word, word, word))order[1])(order[2], order[3], order[4])};
        put(socket, returned, sizeof returned);
        continue;
      }
    }
    put(socket, &answer, sizeof answer);
  }
}

static word ask(int socket, const void *message, size_t bytes) {
  put(socket, message, bytes);
  return obey(socket);
}

static int dial(enum Role as) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  const char *path = getenv("SIMT_SOCKET");
  snprintf(address.sun_path, sizeof address.sun_path, "%s", path ? path : "");
  int end = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (!path || end < 0 || connect(end, (struct sockaddr *)&address, sizeof address) != 0) {
    fprintf(stderr, "simt: this program cannot reach `simt exec`: %s\n", path ? strerror(errno) : "SIMT_SOCKET is not set");
    lost();
  }
  // Where only ancestors may read a process's memory, a daemon would have none.
  struct ucred simt;
  socklen_t bytes = sizeof simt;
  if (getsockopt(end, SOL_SOCKET, SO_PEERCRED, &simt, &bytes) == 0) prctl(PR_SET_PTRACER, simt.pid, 0, 0, 0);
  word hello[] = {as, getpid(), token, (word)&token, (word)simt_driver_functions,
                  (word)getenv("CUDA_VISIBLE_DEVICES"), (word)getenv("CUDA_LAUNCH_BLOCKING")};
  ask(end, hello, sizeof hello);
  return end;
}

static void *serve(void *unused) {
  role = HOST_FUNCTION_THREAD;
  obey(service);
  return unused;
}

static void end_process(void) {
  word exiting = EXITING;
  // A signal handler may exit in the middle of a call.
  if (service >= 0 && !calling) simt_call(&exiting, sizeof exiting);
}

static void start_process(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  token = (word)getpid() << 40 ^ (word)now.tv_sec << 30 ^ now.tv_nsec;
  service = dial(forked ? FORKED_PROCESS : PROCESS);
  atexit(end_process);
  // The program's signals go to its own threads.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  if (pthread_create(&thread, NULL, serve, NULL) == 0) pthread_detach(thread);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

word simt_call(const void *message, size_t bytes) {
  int error = errno;
  calling++;
  pthread_mutex_lock(&mutex);
  if (service < 0) start_process();
  if (line < 0) {
    line = dial(role);
    pthread_setspecific(hang_up, &line);
  }
  while (deferred) {
    struct Deferred *first = deferred;
    ask(line, first->message, first->bytes);
    deferred = first->next;
    free(first);
  }
  deferred_end = &deferred;
  pthread_mutex_unlock(&mutex);
  word result = ask(line, message, bytes);
  calling--;
  errno = error;
  return result;
}

void simt_defer(const void *message, size_t bytes) {
  struct Deferred *last = malloc(sizeof *last + bytes);
  if (!last) abort();
  last->next = NULL;
  last->bytes = bytes;
  memcpy(last->message, message, bytes);
  pthread_mutex_lock(&mutex);
  *deferred_end = last;
  deferred_end = &last->next;
  pthread_mutex_unlock(&mutex);
}

static void end_thread(void *unused) {
  (void)unused;
  close(line);
  line = -1;
}

static void before_fork(void) { pthread_mutex_lock(&mutex); }

static void after_fork(void) { pthread_mutex_unlock(&mutex); }

static void in_child(void) {
  if (service >= 0) {
    forked = 1;
    close(service);
    service = -1;
    end_thread(NULL);
  }
  after_fork();
}

__attribute__((constructor)) static void load(void) {
  pthread_key_create(&hang_up, end_thread);
  pthread_atfork(before_fork, after_fork, in_child);
}
