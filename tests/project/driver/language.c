/* Declarations and launches keep their meaning under ascref-cc. It is built as C and as C++, and
 * prints each check that fails. */
#include <c_api/asc_simd.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>

#define CHECK(condition) ((condition) ? 0 : printf("line %d: %s\n", __LINE__, #condition))
#define OFFSET(pointer) ((uint64_t)(uintptr_t)(pointer)-asc_get_phy_buf_addr(0))
#define IN_UB(pointer) (OFFSET(pointer) < 253952)
#define LAUNCH(kernel, blocks, ...) kernel<<<blocks, 0, NULL>>>(__VA_ARGS__)

typedef struct {
  float scores[8];
  int count;
} tile;

extern __ubuf__ uint32_t dynamic[];
extern __ubuf__ uint32_t dynamic[];

__global__ __vector__ void declarations(void) {
  __ubuf__ float first[3], *pointer = first + 1, grid[2][3] = {{1, 2, 3}, {4}};
  const __ubuf__ int primes[] = {2, 3, 5, 7};
  float __ubuf__ trailing[8];
  alignas(256) __ubuf__ char aligned[1];
  __ubuf__ char after[1] __attribute__((aligned(128)));
  __ubuf__ tile whole = {{0.5F}, 3};
  __ubuf__ float* queues[2] = {first, grid[1]};
  __ubuf__ float(*row)[3] = grid;

  CHECK(OFFSET(first) == 0 && OFFSET(grid) == 32 && OFFSET(primes) == 64 && OFFSET(trailing) == 96);
  CHECK(OFFSET(aligned) == 256 && OFFSET(after) == 128 && IN_UB(&whole));
  CHECK(!IN_UB(queues) && !IN_UB(&pointer) && !IN_UB(&row));
  CHECK(primes[primes[0]] == 5 && &primes[4] - primes == 4 && &(primes[4]) == primes + 4);
  CHECK(sizeof first == 12 && sizeof(grid) == 24 && sizeof grid[0] == 12 && sizeof primes == 16);
  CHECK(sizeof *primes == 4 && (char*)(&first + 1) == (char*)first + 12 && pointer == &first[1]);
  CHECK(queues[1][0] == 4 && row[0][2] == 3 && grid[1][2] == 0 && 2 * primes[3] == 14);
  CHECK(whole.count == 3 && whole.scores[0] == 0.5F && sizeof whole == sizeof(tile));
  uint16_t bits;
  memcpy(&bits, trailing, sizeof bits);
  CHECK(bits == ASCREF_FILL_PATTERN);
}

static int is_parameter(const __ubuf__ float dynamic[8]) { return !IN_UB(dynamic); }

__global__ __vector__ void shared_names(void) {
  __ubuf__ int count[2] = {5, 6};
  tile other = {{0}, 9};
  const tile* pointer = &other;
  CHECK(other.count == 9 && pointer->count == 9 && offsetof(tile, count) == 32);
  {
    int unrelated = 1, count = 2;
    CHECK(count + unrelated == 3);
  }
  for (int count = 0; count < 1; ++count) CHECK(count == 0);
  for (int once = 0, count = 5; once < 1; ++once) CHECK(count == 5);
  {
    const tile* count = pointer;
    CHECK(count->count == 9);
  }
  {
    __ubuf__ char count[40];
    CHECK(sizeof count == 40 && OFFSET(count) == 32);
  }
  const int scale = 2;
  const int products[] = {scale * count[0], scale, count[1]};
  CHECK(products[0] == 10 && products[2] == 6 && is_parameter(other.scores));
  goto count;
count:
  CHECK(sizeof count == 8 && OFFSET(count) == 0);
}

static int calls_so_far(void) {
  static __ubuf__ int calls[2], start[1] = {10};
  __ubuf__ int fresh[1] = {0};
  CHECK(IN_UB(calls) && IN_UB(start) && fresh[0]++ == 0);
  return ++calls[1] + start[0]++;
}

__global__ __vector__ void statics(void) {
  CHECK(calls_so_far() == 11);
  CHECK(calls_so_far() == 13);
}

__global__ __vector__ void dynamic_memory(void) {
  __ubuf__ char before[100];
  extern __ubuf__ float same[];
  CHECK(OFFSET(dynamic) == 128 && (void*)same == (void*)dynamic && OFFSET(before) == 0);
  __ubuf__ char later[64];
  CHECK(OFFSET(later) == 253952 - 64);
}

/* Each block has a line of the data cache to itself. */
typedef struct {
  int64_t value;
  char rest[56];
} cell;

__global__ __vector__ void note(__gm__ cell cells[], const char*, unsigned int add);

__global__ __mix__(1, 2) void mixed(__gm__ cell* cells) {
  cells[2 * block_idx + asc_get_sub_block_id()].value = 7;
}

static void launches(void) {
  cell* cells = (cell*)ascref_gm_alloc(4 * sizeof(cell));
  unsigned evaluated = 0;
  note<<<3>>>(cells, NULL, ++evaluated);
  CHECK(evaluated == 1 && cells[0].value == 1 && cells[2].value == 3 && cells[3].value == 0);
  if (evaluated == 1) LAUNCH(note, 8 >> 1, cells, ">>>(", 10);
  CHECK(cells[0].value == 14 && cells[3].value == 17);
  // clang-format off
  note /* <<< */
      <<<1,
         0>>>
      (cells, 0,
       5);
  // clang-format on
  CHECK(__builtin_LINE() == __LINE__ && cells[0].value == 5);
  CHECK(strcmp("k<<<1>>>(); __ubuf__",
               "k<<"
               "<1>>"
               ">(); __ub"
               "uf__") == 0);
  mixed<<<2, 0, NULL>>>(cells);
  CHECK(cells[0].value == 7 && cells[3].value == 7);
  ascref_gm_free(ascref_current_core(), NULL, cells);
}

__global__ __vector__ void note(__gm__ cell cells[], const char* text, unsigned int add) {
  cells[block_idx].value = block_idx + add + (text != NULL ? (int64_t)strlen(text) : 0);
}

/* Each round of the inner loop stores the number of its row and column. */
__simd_vf__ static void number_cells(__ubuf__ int32_t* grid, __ubuf__ int32_t* last_row) {
  vector_int32_t x;
  for (uint16_t row = 0; row < 2; ++row)
    for (uint16_t column = 0; column < 3; column++) {
      for (int once = 0; once < 1; ++once) asc_duplicate_scalar(x, 10 * row + column);
      const addr_reg cell_at = asc_update_addr_reg_b32(4, 1);
      asc_storealign_1st(grid, x, cell_at);
      asc_storealign_1st(last_row, x, asc_update_addr_reg_b8(4));
    }
}

__global__ __vector__ void address_registers(void) {
  __ubuf__ int32_t grid[8] = {0}, last_row[8] = {0};
  number_cells(grid, last_row);
  number_cells(grid, last_row);
  asc_sync();
  CHECK(grid[2] == 2 && grid[3] == 0 && grid[4] == 10 && grid[6] == 12 && grid[7] == 0);
  CHECK(last_row[0] == 10 && last_row[2] == 12 && last_row[3] == 0);
}

int main(void) {
  address_registers<<<1>>>();
  declarations();
  shared_names<<<1>>>();
  statics<<<2>>>();
  dynamic_memory<<<1, 256>>>();
  launches();
  puts("done");
  return 0;
}
