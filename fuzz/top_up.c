/* Tops up the corpus, in whose folder it runs, without a fuzzing engine. It keeps every input that
 * is there, adds each seeded input that shows the rig something new, and pins them all. */
#include <stdio.h>
#include <stdlib.h>

#include "seeded.h"

static fuzz_target target;
static FILE* kept;
static int added;

static void keep_last_input(void) {
  uint8_t pinned[MAX_INPUT];
  const size_t size = pin_last_input(pinned);
  for (size_t i = 0; i < size; ++i) fprintf(kept, "%02x", pinned[i]);
  fputc('\n', kept);
}

static void run_and_keep(const uint8_t* data, size_t size) {
  target(data, size);
  keep_last_input();
}

static void run_and_keep_if_new(const uint8_t* data, size_t size) {
  const int before = rig_novelties();
  target(data, size);
  if (rig_novelties() == before) return;
  keep_last_input();
  ++added;
}

/* The file is written only at the end, so that a finding loses nothing. */
static void top_up(fuzz_target chosen, const char* path, int tries) {
  char* text = NULL;
  size_t size = 0;
  target = chosen;
  kept = open_memstream(&text, &size);
  added = 0;
  const int count = run_corpus(run_and_keep, path);
  run_seeded(run_and_keep_if_new, tries);
  fclose(kept);
  FILE* file = fopen(path, "w");
  if (file == NULL || fwrite(text, 1, size, file) != size || fclose(file) != 0) {
    perror(path);
    exit(1);
  }
  free(text);
  printf("%s: %d inputs, and %d more\n", path, count, added);
}

int main(void) {
  /* What any of them shows already needs no new input. */
  run_corpus(fuzz_results, "results.hex");
  run_corpus(fuzz_constraints, "constraints.hex");
  run_corpus(fuzz_sequences, "sequences.hex");
  top_up(fuzz_results, "results.hex", 1000);
  top_up(fuzz_constraints, "constraints.hex", 20000);
  top_up(fuzz_sequences, "sequences.hex", 500);
  return 0;
}
