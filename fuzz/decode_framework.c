/* Buffers, subpools and queues, which lean to what the state makes legal. */
#include "decoder.h"

static int64_t pick_size(decoder* d) {
  const int64_t all = d->rig->oracle->ub_bytes;
  return PICK_FROM(d, 1, 32, 33, 256, 256, 1024, all / 2, all);
}

static int64_t pick_position(decoder* d) {
  return PICK_FROM(d, ASCREF_VECIN, ASCREF_VECIN, ASCREF_VECOUT, ASCREF_VECCALC);
}

static void pick_ends(decoder* d, int64_t* source, int64_t* destination) {
  *source = one_in(d, 3) ? ASCREF_POSITION_GM : pick_position(d);
  *destination =
      *source != ASCREF_POSITION_GM && one_in(d, 2) ? ASCREF_POSITION_GM : pick_position(d);
}

static int64_t pick_buffer(decoder* d) { return 1 + pick(d, d->rig->oracle->buffer_count); }

/* 0 stands for the pool. */
static int64_t pick_subpool(decoder* d) {
  const int count = d->rig->oracle->framework.subpool_count;
  return one_in(d, 4) ? 0 : count - pick(d, smaller(count, 3));
}

static void use_queue(decoder* d, step* s) {
  queued_args* a = &s->queued;
  const model* m = d->rig->oracle;
  a->queue = m->framework.queue_count - 1 - pick(d, smaller(m->framework.queue_count, 3));
  a->buffer = pick_buffer(d);
  if (s->op == OP_QUEUE_PUSH_BETWEEN || s->op == OP_QUEUE_POP_BETWEEN)
    pick_ends(d, &a->source, &a->destination);
  if (a->queue < 0 || one_in(d, 8)) return;
  const queue* q = &m->framework.queues[a->queue];
  if (s->op == OP_QUEUE_POP && q->depth == 0) s->op = OP_QUEUE_POP_IN_PLACE;
  const unsigned wanted = s->op == OP_QUEUE_POP_IN_PLACE ? ENQUEUED : TAKEN;
  for (int64_t start = pick(d, q->count), i = start; i < start + q->count; ++i) {
    if (m->buffers[q->first + i % q->count].state == wanted)
      a->buffer = q->first + i % q->count + 1;
  }
}

static void bound_queue(decoder* d, bound_queue_args* a) {
  a->size = PICK_FROM(d, 0, 32, 33, 256);
  pick_ends(d, &a->source, &a->destination);
  a->count = PICK_FROM(d, 1, 2, 2, 3, 9, 29);
  a->depth = PICK_FROM(d, 0, 1, 2);
  a->subpool = pick_subpool(d);
  a->placed = one_in(d, 4);
  a->offset = 256 * pick(d, 4);
}

static void new_subpool(decoder* d, subpool_args* a) {
  a->size = PICK_FROM(d, 256, 1024, 1025, 4096);
  a->position = pick_position(d);
  a->most = PICK_FROM(d, 4, 4, 1, 16);
  if (one_in(d, 2)) *(one_in(d, 2) ? &a->parent : &a->shared) = pick_subpool(d);
  if (one_in(d, 8)) a->again = pick_subpool(d);
}

static void event(decoder* d, event_args* a) {
  a->from = pick_pipe(d);
  a->to = pick_pipe(d);
  a->id = pick(d, 2);
}

/* A call that stands alone has no earlier steps to make what it works on. */
static void set_the_stage(decoder* d) {
  const step steps[] = {
      {OP_POOL_OPEN},
      {OP_SUBPOOL, .subpool = {.size = 1024, .position = ASCREF_VECCALC, .most = 4}},
      {OP_BOUND_QUEUE, .bound_queue = {.size = 256,
                                       .destination = ASCREF_VECIN,
                                       .count = 2,
                                       .depth = pick(d, 2),
                                       .subpool = pick(d, 2)}},
      {OP_QUEUE_ALLOC},
      {OP_QUEUE_PUSH, .queued = {.buffer = 2}},
      {OP_QUEUE_ALLOC},
      {OP_SUBPOOL_RESET, .of_subpool = {1}}};
  for (int64_t i = 0, count = 1 + pick(d, 7); i < count; ++i) rig_run(d->rig, &steps[i]);
}

void decode_framework(decoder* d, step* s) {
  if (!d->crowded && operation_of(s->op)->dialect == IN_ASCENDC && s->op != OP_POOL_OPEN)
    set_the_stage(d);
  switch (s->op) {
    case OP_ALLOC: s->alloc.size = pick_size(d); break;
    case OP_PLACE:
      s->place.size = pick_size(d);
      s->place.offset = 256 * pick(d, 8);
      break;
    case OP_FREE: s->release.buffer = pick_buffer(d); break;
    case OP_SUBPOOL: new_subpool(d, &s->subpool); break;
    case OP_SUBPOOL_RESET:
    case OP_SUBPOOL_CLOSE: s->of_subpool.subpool = pick_subpool(d); break;
    case OP_POOL_BUFFER:
      s->pool_buffer.size = pick_size(d);
      s->pool_buffer.position = pick_position(d);
      s->pool_buffer.subpool = pick_subpool(d);
      break;
    case OP_POOL_QUEUE:
      s->pool_queue.size = pick_size(d);
      s->pool_queue.position = pick_position(d);
      s->pool_queue.count = PICK_FROM(d, 1, 2, 3, 9);
      s->pool_queue.depth = PICK_FROM(d, 1, 2, 9, 0);
      break;
    case OP_BOUND_QUEUE: bound_queue(d, &s->bound_queue); break;
    case OP_POOL_GET:
    case OP_POOL_GET_PART:
      s->pool_get.buffer = pick_buffer(d);
      s->pool_get.size = PICK_FROM(d, -1, 32, 256, 288, 8);
      s->pool_get.offset = PICK_FROM(d, 0, 32, 224);
      break;
    case OP_POOL_GET_REST:
    case OP_ALIAS:
      s->alias.position = pick_position(d);
      s->alias.offset = PICK_FROM(d, 0, 256, d->rig->oracle->ub_bytes - 32);
      s->alias.size = PICK_FROM(d, 0, 4, 32, 256);
      break;
    case OP_SET_TAG:
    case OP_GET_TAG:
      s->tag.buffer = pick_buffer(d);
      s->tag.tag = pick(d, 4);
      break;
    case OP_FETCH_EVENT:
    case OP_TAKE_EVENT:
    case OP_RELEASE_EVENT: event(d, &s->event); break;
    case OP_RELEASE_MUTEX: s->mutex_id.id = PICK_FROM(d, 0, 1, 4, 31); break;
    default:
      if (strcmp(operation_of(s->op)->arguments, "queued") == 0) use_queue(d, s);
  }
}
