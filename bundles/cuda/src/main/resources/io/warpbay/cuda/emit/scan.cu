// Running sums, products, minima or maxima along rows, in one pass. All rows are one sequence, of which each block
// takes a tile; VARIANT is one if there are several rows.
//
// The total of a stretch is that of its part in the row where it ends. Each tile publishes its total; the last of 32
// tiles publishes theirs, the last of 32 such groups theirs, and so on. What comes before a tile is then at most 31
// totals of each level, taken in a fixed order, so the bits do not depend on the timing. A block waits only for earlier
// ones, which the GPU has started first.

using Number = decltype(widen(Value()));
// Several rows of two-byte values need so many registers that a thread takes half as much.
constexpr int PACKS = WIDTH > 4 && VARIANT == 1 ? 4 : 8;
constexpr int STRIPE = WARP * WIDTH, WARP_SPAN = PACKS * STRIPE, TILE = WARPS * WARP_SPAN, LEVEL_BITS = 5;

// A total, with a mark beside each piece, so that a reader needs no fence.
struct Slot {
  volatile uint64 words[Pieces<Number>::COUNT];

  __forceinline__ void publish(Number total) {
    const Pieces<Number> pieces = {total};
#pragma unroll
    for (int i = 0; i < Pieces<Number>::COUNT; i++) {
      words[i] = uint64(pieces.each[i]) << 1 | 1;
    }
  }

  __forceinline__ Number await() const {
    Pieces<Number> pieces;
#pragma unroll
    for (int i = 0; i < Pieces<Number>::COUNT; i++) {
      uint64 word;
      do {
        word = words[i];
      } while (word == 0);
      pieces.each[i] = word >> 1;
    }
    return pieces.whole;
  }
};

struct Arguments {
  Operands operands;
  Walk<RANK> walk;
  Axis row;
  Slot* slots;

  // BREAKS may be false for steps among which no later row begins.
  template <bool BREAKS = VARIANT == 1>
  __forceinline__ Index place(Index step) const {
    return BREAKS ? row.remainder(step) : step;
  }

  // Tells whether the element at a step has more than `distance` elements before it in its row. The caller knows that
  // the sequence has that many.
  template <bool BREAKS = VARIANT == 1>
  __forceinline__ bool reaches_past(Index step, Index distance) const {
    return !BREAKS || place(step) > distance;
  }
};

__forceinline__ Value* output(const Operands& operands) { return reinterpret_cast<Value*>(operands.first[VIEWS - 1]); }

template <class T>
__forceinline__ T join(T x, T y) {
  if constexpr (REDUCTION == MIN || REDUCTION == MAX) {
    return REDUCTION == MIN ? op_minimum(x, y) : op_maximum(x, y);
  } else {
    return REDUCTION == PROD ? op_multiply(x, y) : op_add(x, y);
  }
}

// For sums this is the negative zero, since the positive one would change a negative zero.
template <class T = Number>
__forceinline__ T neutral() {
  if constexpr (REDUCTION == MIN || REDUCTION == MAX) {
    return REDUCTION == MIN ? greatest<T>() : least<T>();
  } else {
    return REDUCTION == PROD ? T{1} : op_negative(T{});
  }
}

// Packs wait as plain words, which keeps narrow values together in their registers.
__forceinline__ uint4 to_words(Pack<Value, WIDTH> pack) { return Packed<Value, WIDTH>{pack}.units[0]; }

__forceinline__ Pack<Value, WIDTH> to_pack(uint4 words) {
  Packed<Value, WIDTH> packed;
  packed.units[0] = words;
  return packed.pack;
}

// Changes nothing, but the compiler cannot tell. It would else keep the widened values, and run out of registers.
__forceinline__ void forget_widened(uint4 (&packs)[PACKS], const Arguments& arguments) {
  const uint32 zero = sizeof(Value) < sizeof(Number) ? arguments.row.length >> 63 : 0;
#pragma unroll
  for (int p = 0; p < PACKS; p++) {
    packs[p] = {packs[p].x ^ zero, packs[p].y ^ zero, packs[p].z ^ zero, packs[p].w ^ zero};
  }
}

// Keeps the memory busy while the block waits, by asking the cache for a tile whose block starts soon. The distance
// was measured on compute capability 9.0.
__forceinline__ void prefetch_later_tile(const Arguments& arguments) {
#if __CUDA_ARCH__ >= 900
  uint32 multiprocessors;
  asm("mov.u32 %0, %%nsmid;" : "=r"(multiprocessors));
  const uint64 step = (uint64(blockIdx.x) + multiprocessors * 5 / 2) * TILE + threadIdx.x * (TILE / THREADS);
  if (PACKED && step < arguments.walk.size) {
    const Cursor at = arguments.walk.advance({}, step);
#define PREFETCH(T, VIEW) \
  asm volatile(           \
      "prefetch.global.L2 [%0];" ::"l"(reinterpret_cast<T*>(arguments.operands.first[VIEW]) + at.offset[VIEW]));
    FOR_EACH_VECTOR(PREFETCH)
  }
#endif
}

__forceinline__ void read(uint4 (&packs)[PACKS], const Arguments& arguments, Index first, bool whole) {
  if (PACKED && whole) {
#pragma unroll
    for (int p = 0; p < PACKS; p++) {
      packs[p] = to_words(evaluate<WIDTH>(arguments.operands, arguments.walk.advance({}, first + p * STRIPE)));
    }
    return;
  }
  // An array of its own, since one with a variable index cannot stay in registers.
  Pack<Value, WIDTH> singles[PACKS];
#pragma unroll(PACKED ? 1 : UNROLL)
  for (int i = 0; i < PACKS * WIDTH; i++) {
    const Index step = op_minimum(first + i / WIDTH * STRIPE + i % WIDTH, Index(arguments.walk.size - 1));
    singles[i / WIDTH].lanes[i % WIDTH] = evaluate<1>(arguments.operands, arguments.walk.advance({}, step)).lanes[0];
  }
#pragma unroll
  for (int p = 0; p < PACKS; p++) {
    packs[p] = to_words(singles[p]);
  }
}

// Carries a total on through a pack whose first element has a place in its row, and notes each on the way.
template <bool BREAKS>
__forceinline__ void through_pack(Number (&totals)[WIDTH], Number before, const Pack<Value, WIDTH>& pack, Index place,
                                  const Arguments& arguments) {
  Index next_row = Index(arguments.row.length) - place;
  totals[0] = place == 0 ? widen(pack.lanes[0]) : join(before, widen(pack.lanes[0]));
#pragma unroll
  for (int i = 1; i < WIDTH; i++) {
    const bool begins = BREAKS && i == next_row;
    totals[i] = begins ? widen(pack.lanes[i]) : join(totals[i - 1], widen(pack.lanes[i]));
    next_row += begins ? Index(arguments.row.length) : 0;
  }
}

// Finds the total that leads up to each pack within a warp's span, and returns that of the span.
template <bool BREAKS>
__forceinline__ Number scan_span(Number (&leads)[PACKS], const uint4 (&packs)[PACKS], const Arguments& arguments,
                                 Index first) {
  const int lane = threadIdx.x % WARP;
  Number carried = neutral();
#pragma unroll
  for (int p = 0; p < PACKS; p++) {
    const Index step = first + p * STRIPE, last = step + WIDTH - 1;
    Number totals[WIDTH];
    through_pack<BREAKS>(totals, neutral(), to_pack(packs[p]), arguments.place<BREAKS>(step), arguments);
    const Index reach = BREAKS ? arguments.place(last) : STRIPE;
    Number total = totals[WIDTH - 1];
#pragma unroll
    for (int back = 1; back < WARP; back *= 2) {
      const Number before = from_lane(total, lane - back);
      total = lane >= back && reach > back * WIDTH - 1 ? join(before, total) : total;
    }
    total = reach > (lane + 1) * WIDTH - 1 ? join(carried, total) : total;
    const Number before = from_lane(total, lane - 1);
    leads[p] = lane == 0 ? carried : before;
    carried = from_lane(total, WARP - 1);
  }
  return carried;
}

// Returns a level's share of what comes before the tile, and publishes the next level's total if the tile completes it.
__forceinline__ Number look_back(const Arguments& arguments, Index tile_start, int level) {
  const int lane = threadIdx.x % WARP, shift = LEVEL_BITS * level;
  const uint64 group = uint64(blockIdx.x) >> shift, sibling = group - group % WARP + lane;
  const Index row_start = tile_start - arguments.place(tile_start);
  Slot* slots = arguments.slots;
  for (int lower = 0; lower < level; lower++) {
    slots += (gridDim.x >> LEVEL_BITS * lower) + 1;
  }
  Number total = sibling < group && ((sibling + 1) << shift) * TILE > row_start ? slots[sibling].await() : neutral();
#pragma unroll
  for (int bit = 1; bit < WARP; bit *= 2) {
    total = join(total, from_lane(total, lane ^ bit));
  }
  const uint64 next = blockIdx.x + 1;
  if (lane == 0 && next < gridDim.x && (next & ((uint64(WARP) << shift) - 1)) == 0) {
    const Number own = slots[group].await();
    slots[(uint64(gridDim.x) >> shift) + 1 + group / WARP].publish(
        arguments.reaches_past(tile_start + TILE - 1, TILE - 1) ? join(total, own) : own);
  }
  return total;
}

// Carries a total on through the first spans of the tile.
__forceinline__ Number through_spans(Number total, const Number* spans, int count, const Arguments& arguments,
                                     Index tile_start) {
#pragma unroll
  for (int i = 0; i < WARPS; i++) {
    if (i < count) {
      total = arguments.reaches_past(tile_start + (i + 1) * WARP_SPAN - 1, WARP_SPAN - 1) ? join(total, spans[i])
                                                                                          : spans[i];
    }
  }
  return total;
}

template <bool BREAKS>
__forceinline__ void write_span(Number before, const Number (&leads)[PACKS], const uint4 (&packs)[PACKS],
                                const Arguments& arguments, Index first, bool whole) {
  const int lane = threadIdx.x % WARP;
#pragma unroll
  for (int p = 0; p < PACKS; p++) {
    const Index step = first + p * STRIPE;
    Number totals[WIDTH];
    through_pack<BREAKS>(
        totals, arguments.reaches_past<BREAKS>(step, p * STRIPE + lane * WIDTH) ? join(before, leads[p]) : leads[p],
        to_pack(packs[p]), arguments.place<BREAKS>(step), arguments);
    Pack<Value, WIDTH> pack;
#pragma unroll
    for (int i = 0; i < WIDTH; i++) {
      pack.lanes[i] = convert<Value>(totals[i]);
    }
    if (whole) {
      store(output(arguments.operands) + step, pack);
    } else {
#pragma unroll
      for (int i = 0; i < WIDTH; i++) {
        if (step + i < arguments.walk.size) {
          output(arguments.operands)[step + i] = pack.lanes[i];
        }
      }
    }
  }
}

extern "C" __global__ void __launch_bounds__(THREADS, WIDTH > 8 ? 3 : 4) compute(const Arguments arguments) {
  await_earlier_work();
  __shared__ Number spans[WARPS], levels[WARPS];
  const int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
  const Index tile_start = Index(blockIdx.x) * TILE, first = tile_start + warp * WARP_SPAN + lane * WIDTH;
  const bool whole = tile_start + TILE <= arguments.walk.size;

  uint4 packs[PACKS];
  Number leads[PACKS];
  read(packs, arguments, first, whole);
  // Most spans of long rows lie within one, and need none of the checks for where a row begins.
  const bool breaks = !arguments.reaches_past(tile_start + (warp + 1) * WARP_SPAN - 1, WARP_SPAN - 1);
  const Number span =
      breaks ? scan_span<true>(leads, packs, arguments, first) : scan_span<false>(leads, packs, arguments, first);
  if (lane == 0) {
    spans[warp] = span;
  }
  __syncthreads();
  if (threadIdx.x == 0 && blockIdx.x + 1 < gridDim.x) {
    arguments.slots[blockIdx.x].publish(through_spans(neutral(), spans, WARPS, arguments, tile_start));
  }
  __syncwarp();
  prefetch_later_tile(arguments);
  forget_widened(packs, arguments);
  const Number share =
      (uint64(blockIdx.x) >> LEVEL_BITS * warp) == 0 ? neutral() : look_back(arguments, tile_start, warp);
  if (lane == 0) {
    levels[warp] = share;
  }
  __syncthreads();
  Number before = levels[0];
#pragma unroll
  for (int level = 1; level < WARPS; level++) {
    before = join(levels[level], before);
  }
  before = through_spans(before, spans, warp, arguments, tile_start);

  if (breaks) {
    write_span<true>(before, leads, packs, arguments, first, whole);
  } else {
    write_span<false>(before, leads, packs, arguments, first, whole);
  }
}
