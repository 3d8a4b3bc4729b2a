/* The switch in front of each planted mutant. It includes nothing, so it can open any file.
 *
 * ASCREF_SWITCHES names a file with a byte for each mutant: bit 0 is set here when the mutant is
 * reached, and bit 1 turns it on. Processes that a test starts share the file. */
#ifndef ASCREF_MUTATION_SWITCH_H
#define ASCREF_MUTATION_SWITCH_H
#pragma GCC system_header

#ifdef __cplusplus
#define MUTANT(number) (!__builtin_is_constant_evaluated() && mutant_is_on(number))
extern "C" {
#else
#define MUTANT(number) mutant_is_on(number)
#endif

char* mutant_getenv(const char* name) __asm__("getenv");
int mutant_open(const char* path, int flags, ...) __asm__("open");
int mutant_close(int file) __asm__("close");
void* mutant_mmap(void* at, unsigned long size, int protection, int flags, int file,
                  long offset) __asm__("mmap");

/* ascref-cc instruments a kernel's loads and stores, and these are none of the kernel's. */
__attribute__((weak, visibility("hidden"), no_sanitize("address", "thread"))) int mutant_is_on(
    int number) {
  enum { READ_WRITE = 2, MAY_READ_WRITE = 3, SHARED = 1, MOST_MUTANTS = 1 << 16 };
  static unsigned char* switches;
  if (!switches) {
    const char* path = mutant_getenv("ASCREF_SWITCHES");
    if (!path) return 0;
    const int file = mutant_open(path, READ_WRITE);
    switches = (unsigned char*)mutant_mmap(0, MOST_MUTANTS, MAY_READ_WRITE, SHARED, file, 0);
    mutant_close(file);
  }
  return (switches[number] |= 1) >> 1;
}

#ifdef __cplusplus
}
#endif

#endif
