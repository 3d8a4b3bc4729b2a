/* One call as plain data, which both the oracle and the library can be asked to run, such as
 * {OP_BITSORT, F32, .bitsort = {.dst = 1024, .scores = 0, .indices = 128, .repeat = 1}}.
 * Each family lists its operations and their fields in steps/. */
#ifndef ASCREF_ORACLE_STEP_H
#define ASCREF_ORACLE_STEP_H

#include <ascref/ascref.h>
#include <stdbool.h>

/* A field's type says how it is printed, and how the fuzzers bend it. */
typedef int64_t number_t;
typedef int64_t bits_t;    /* a value of the step's type, or a mask */
typedef int64_t address_t; /* a UB offset, GM(offset) or NIL */
typedef int64_t offset_t;  /* in a memory that another field names */

#define SPACE_BASE(space) ((int64_t)(space) << 30)
#define GM(offset) (SPACE_BASE(ASCREF_GM) + (offset))
#define NIL INT64_MIN
enum { GM_BYTES = 32768, STEP_WORDS = 64, FAMILY_SIZE = 0x100, OP_LIMIT = 0x2000 };

#define TYPES(...) __VA_ARGS__
#define FIELDS(type, ...) \
  typedef struct {        \
    __VA_ARGS__           \
  } type;
#define ARGUMENTS(name, ...) FIELDS(name##_args, __VA_ARGS__)
#include "steps/rows.def"

typedef enum {
#define OPERATION(name, number, ...) OP_##name = number,
#include "steps/rows.def"
} step_op;

enum {
  ANY_FAMILY = -1,
#define FAMILY(name, first) family_##name = first,
#include "steps/rows.def"
};

static inline int family_of(step_op op) { return (int)op / FAMILY_SIZE * FAMILY_SIZE; }

typedef struct {
  step_op op;
  ascref_type type;
  ascref_dialect dialect;
  bool sync;
  union {
    int64_t words[STEP_WORDS]; /* for code that goes by fields_of() */
#define ARGUMENTS(name, ...) name##_args name;
#include "steps/rows.def"
  };
} step;

/* The dialect in which the library takes an operation. */
typedef enum {
  IN_C = ASCREF_DIALECT_C,
  IN_ASCENDC = ASCREF_DIALECT_ASCENDC,
  IN_TILES = ASCREF_DIALECT_TILE,
  AS_GIVEN, /* the step's, which the chip must have */
  NEUTRAL,  /* the step's, on any chip */
  NO_CALL
} step_dialect;

/* The chips that have an operation. The others refuse it before they look at an argument. */
enum {
  ON_950 = 1 << ASCREF_CHIP_950,
  ON_A2 = 1 << ASCREF_CHIP_A2,
  ON_310P = 1 << ASCREF_CHIP_310P,
  ON_KIRIN = 1 << ASCREF_CHIP_KIRIN,
  C_CHIPS = ON_950 | ON_A2,
  NOT_310P = C_CHIPS | ON_KIRIN,
  ANY_CHIP = NOT_310P | ON_310P
};

/* An operation's roles, by which the fuzz targets choose it. */
enum {
  WORKS = 1,     /* reads or writes memory */
  SETS_MODE = 2, /* changes what later calls of its family do */
  ORDERS = 4,
  MANAGES = 8,   /* makes or hands out buffers */
  CONTROLS = 16, /* changes the whole core, so it is chosen seldom */
  ALLOCATES = 32 /* may take host memory even if it reports nothing */
};

typedef struct {
  const char *name, *arguments;
  step_dialect dialect;
  int chips, roles;
} operation;

/* Null if no operation has that number. */
const operation* operation_of(int number);

extern const step_op all_operations[];
extern const int operation_count;

/* One word of a step's arguments. Its name is a designator, such as ".queues[2]". */
typedef struct {
  char name[48];
  enum { NUMBER_FIELD, BITS_FIELD, ADDRESS_FIELD, OFFSET_FIELD } kind;
} field;

typedef struct {
  int count;
  field of[STEP_WORDS];
} field_list;

const field_list* fields_of(step_op op);

/* A bit for each rule. */
typedef uint64_t rule_set;
enum { RULE_LIMIT = 64 };
#define RULE(name) ((rule_set)1 << ASCREF_RULE_##name)

typedef struct {
  rule_set rules;
  bool refused;
  int64_t out[4]; /* whatever the call returns */
} outcome;

#endif
