#include "machine/environment/stub_results.h"

#include <llvm/ADT/StringExtras.h>

#include <array>
#include <cstdlib>

namespace logicov::machine {
namespace {

struct RuledFunctions {
  llvm::StringRef names;
  ResultRule rule;
};

constexpr std::int64_t kMax31Bits = 0x7FFFFFFF;
constexpr std::int64_t kLeastRandMax = 32767;

constexpr auto kResultRules = std::to_array<RuledFunctions>({
    {"random lrand48 nrand48", {.most = kMax31Bits, .is_guaranteed = true}},
    {"mrand48 jrand48", {.least = -kMax31Bits - 1, .most = kMax31Bits}},
    {"getc fgetc getchar getc_unlocked fgetc_unlocked getchar_unlocked",
     {.least = -1, .most = 255, .is_guaranteed = true}},
    {"putc fputc putchar putc_unlocked fputc_unlocked putchar_unlocked ungetc", {.least = -1, .most = 255}},
    {"read write pread pwrite pread64 pwrite64 readlink", {.least = -1, .bound = 2, .is_guaranteed = true}},
    {"recv send recvfrom sendto mbtowc", {.least = -1, .bound = 2}},
    {"readlinkat", {.least = -1, .bound = 3}},
    {"getrandom poll mblen", {.least = -1, .bound = 1}},
    {"epoll_wait", {.least = -1, .bound = 2}},
    {"fread fwrite fread_unlocked fwrite_unlocked", {.bound = 2, .is_guaranteed = true}},
    {"strftime wcsftime", {.bound = 1, .is_guaranteed = true}},
    {"sleep", {.bound = 0}},
    {"access bind chdir chmod chown clock_getres clock_gettime close closedir connect fchdir fchmod fchown "
     "fclose "
     "fdatasync fflush flock fseek fseeko fstat fstat64 fsync ftruncate gethostname getpeername getrlimit "
     "getrusage getsockname getsockopt gettimeofday kill link listen lstat lstat64 mkdir mkfifo mprotect "
     "msync "
     "munmap nanosleep pipe remove rename rmdir sem_destroy sem_init sem_post sem_timedwait sem_trywait "
     "sem_wait "
     "setenv setrlimit setsockopt shutdown sigaction sigaddset sigemptyset sigfillset sigprocmask stat "
     "stat64 "
     "symlink tcgetattr tcsetattr truncate unlink unsetenv usleep",
     {.least = -1, .most = 0}},
    {"accept creat dup dup2 epoll_create epoll_create1 fileno fork fputs fscanf ftell ftello "
     ""
     "lseek lseek64 mkstemp open open64 openat puts readv recvmsg scanf select sendmsg socket wait waitpid "
     "writev",
     {.least = -1}},
    {"getline getdelim", {.least = -1, .gives_line = true}},
    {"inet_pton", {.least = -1, .most = 1}},
    {"isatty", {.most = 1}},
    {"pthread_cond_broadcast pthread_cond_destroy pthread_cond_init pthread_cond_signal "
     "pthread_cond_timedwait "
     "pthread_cond_wait pthread_create pthread_detach pthread_join pthread_mutex_destroy pthread_mutex_init "
     "pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock pthread_once pthread_rwlock_rdlock "
     "pthread_rwlock_unlock pthread_rwlock_wrlock posix_memalign getpid getppid",
     {}},
    {"aligned_alloc memalign valloc", {.is_block = true}},
    {"fgets fgets_unlocked getcwd", {.fills_text = true}},
});

}  // namespace

std::optional<ResultRule> result_rule_of(std::string_view symbol, bool is_portable) {
  if (symbol == "rand" || symbol == "rand_r")
    return ResultRule{.most = is_portable ? kLeastRandMax : RAND_MAX, .is_guaranteed = !is_portable};
  llvm::StringRef name = symbol;
  name.consume_front("__isoc99_");
  for (const auto& [names, rule] : kResultRules) {
    if (llvm::is_contained(llvm::split(names, ' '), name)) return rule;
  }
  return std::nullopt;
}

}  // namespace logicov::machine
