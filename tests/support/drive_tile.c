/* Makes the calls of the ABI for the tile language. */
#include "drive.h"
#include "tile.h"

static ascref_tile tile_of(const step_tile* t) {
  return (ascref_tile){sizeof(ascref_tile),
                       (ascref_type)t->type,
                       (ascref_space)t->space,
                       (ascref_layout)t->layout,
                       t->address,
                       t->rows,
                       t->columns,
                       t->valid_rows != 0 ? t->valid_rows : -1,
                       t->valid_columns != 0 ? t->valid_columns : -1,
                       (uint64_t)t->mutexes,
                       t->origin};
}

/* A pointer to that, which lasts to the end of the block. */
#define TILE(t) ((const ascref_tile[]){tile_of(&(t))})

static ascref_status group(subject* on, const ascref_call* call, const tile_group_args* a,
                           int64_t out[4]) {
  enum { MOST = 65536, MOST_IDS = 32 };
  const int64_t lists = a->list_count > 0 && a->list_count <= MOST ? a->list_count : 0;
  const int64_t id_count = a->list_size > 0 && a->list_size <= MOST_IDS ? lists * a->list_size : 0;
  const int64_t address_count =
      a->address_count > 0 && a->address_count <= MOST ? a->address_count : 0;
  int64_t* addresses = calloc(address_count + lists + id_count + 1, sizeof(int64_t));
  int64_t* sizes = addresses + address_count;
  int64_t* ids = sizes + lists;
  for (int64_t i = 0; i < address_count; ++i)
    addresses[i] = (int64_t)((uint64_t)a->tile.address + (uint64_t)(i * a->address_step));
  for (int64_t i = 0; i < lists; ++i) sizes[i] = a->list_size;
  for (int64_t i = 0; i < id_count; ++i) ids[i] = a->first_id + i * a->id_step;
  const ascref_tile first = tile_of(&a->tile);
  const ascref_tile_group_spec spec = {sizeof spec,  (uint32_t)a->flags, &first, a->depth,
                                       addresses,    a->address_count,   ids,    sizes,
                                       a->list_count};
  ascref_tile_group* made = NULL;
  ascref_tile* tile = NULL;
  ascref_status status = ascref_tile_group_create(on->core, call, &spec, &made);
  free(addresses);
  const ascref_tile_choice choices[] = {ASCREF_TILE_AT, ASCREF_TILE_CURRENT, ASCREF_TILE_PREVIOUS,
                                        ASCREF_TILE_NEXT};
  for (int i = 0; i < 4 && status == ASCREF_OK; ++i) {
    status = ascref_tile_group_select(on->core, call, made, choices[i], a->subscript, &tile);
    if (status == ASCREF_OK) out[i] = i == 0 ? (int64_t)tile->mutexes : tile->address;
  }
  ascref_tile_group_destroy(made);
  return status;
}

static ascref_status load_or_store(subject* on, const ascref_call* call, const step* s) {
  const tile_copy_args* a = &s->tile_copy;
  const ascref_tensor_block block = {sizeof block, s->type, AT(a->tensor), 2, a->shape, a->offsets};
  return s->op == OP_TILE_LOAD ? ascref_tile_load(on->core, call, TILE(a->tile), &block)
                               : ascref_tile_store(on->core, call, &block, TILE(a->tile));
}

static ascref_status mrgsort2(subject* on, const ascref_call* call, const tile_mrgsort2_args* a) {
  const ascref_tile* const sources[] = {TILE(a->sources[0]), TILE(a->sources[1]),
                                        TILE(a->sources[2]), TILE(a->sources[3])};
  return ascref_tile_mrgsort2(on->core, call, TILE(a->dst), TILE(a->tmp), sources, a->source_count,
                              a->exhausted != 0);
}

static ascref_status slice(subject* on, const ascref_call* call, const tile_slice_args* a,
                           int64_t out[4]) {
  ascref_tile part = {.struct_size = sizeof part};
  const ascref_status status = ascref_tile_slice(on->core, call, TILE(a->tile), a->first[0],
                                                 a->stop[0], a->first[1], a->stop[1], &part);
  memcpy(out,
         (const int64_t[]){part.origin, part.valid_rows, part.valid_columns, (int64_t)part.mutexes},
         4 * sizeof *out);
  return status;
}

static ascref_status compute(subject* on, const ascref_call* call, const tile_compute_args* a) {
  const ascref_tile_op op = {sizeof op,
                             (ascref_vector_opcode)a->opcode,
                             (ascref_tile_form)a->form,
                             (ascref_rounding)a->rounding,
                             TILE(a->dst),
                             TILE(a->src0),
                             TILE(a->src1),
                             (uint64_t)a->scalar};
  return ascref_tile_compute(on->core, call, &op);
}

/* Headings start with "=" or a blank, and the marks of a valid shape are "|" and dashes. */
static void read_dump(const char* text, void* out) {
  for (; *text != '\0'; text += strspn(text, "\n")) {
    const bool is_heading = *text == '=' || *text == ' ' || strncmp(text, "--", 2) == 0;
    const size_t length = strcspn(text, is_heading ? "\n" : " ");
    if (!is_heading && *text != '|') hash_printed(out, text, length);
    text += length + 1;
  }
}

static ascref_status dump(subject* on, const ascref_call* call, const step* s, void* out) {
  const tile_dump_args* a = &s->tile_dump;
  const ascref_tensor_block tensor = {sizeof tensor, s->type, AT(a->tensor), 2, a->shape, NULL};
  const ascref_tile_print print = {sizeof print,
                                   a->has_tile ? TILE(a->tile) : NULL,
                                   a->has_tensor ? &tensor : NULL,
                                   a->has_window ? a->offsets : NULL,
                                   a->has_window ? a->sizes : NULL,
                                   read_dump,
                                   out};
  return ascref_tile_dump(on->core, call, &print);
}

ascref_status drive_tile(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  switch (s->op) {
    case OP_TILE_GROUP: return group(on, call, &s->tile_group, out);
    case OP_TILE_LOAD:
    case OP_TILE_STORE: return load_or_store(on, call, s);
    case OP_TILE_MOVE:
      return ascref_tile_move(on->core, call, TILE(s->tile_move.dst), TILE(s->tile_move.src));
    case OP_TILE_MATMUL:
      return ascref_tile_matmul(on->core, call, TILE(s->tile_matmul.acc), TILE(s->tile_matmul.left),
                                TILE(s->tile_matmul.right));
    case OP_TILE_SORT32:
      return ascref_tile_sort32(on->core, call, TILE(s->tile_sort32.dst), TILE(s->tile_sort32.src),
                                TILE(s->tile_sort32.indices),
                                s->tile_sort32.has_tmp ? TILE(s->tile_sort32.tmp) : NULL);
    case OP_TILE_MRGSORT:
      return ascref_tile_mrgsort(on->core, call, TILE(s->tile_mrgsort.dst),
                                 TILE(s->tile_mrgsort.src), s->tile_mrgsort.block_len);
    case OP_TILE_MRGSORT2: return mrgsort2(on, call, &s->tile_mrgsort2);
    case OP_TILE_SLICE: return slice(on, call, &s->tile_slice, out);
    case OP_TILE_GET:
      return ascref_tile_get_value(on->core, call, TILE(s->tile_element.tile),
                                   s->tile_element.offset, (uint64_t*)out);
    case OP_TILE_SET:
      return ascref_tile_set_value(on->core, call, TILE(s->tile_element.tile),
                                   s->tile_element.offset, (uint64_t)s->tile_element.value);
    case OP_TILE_COMPUTE: return compute(on, call, &s->tile_compute);
    case OP_TILE_DUMP: return dump(on, call, s, out);
    default: abort();
  }
}
