// Makes one pass over each row for each stage. Neighbouring threads take neighbouring packs of a row. If KEPT is not
// zero, a thread has so many at most, and keeps their values in registers for later stages; else those compute them
// again, from the caches. The order of a reduction is the same either way.

// Its lowest bit says whether the rows are ragged: kept, and of a length that is no multiple of WIDTH.
constexpr int KEPT = VARIANT / 2;

// What one thread has of a row. Threads past the last row do that row's work again, and write nothing.
struct Share {
  Cursor start;
  Index number, part;
  uint32 rank, sharers;
  bool inside;
};

// Leaves out the first `skipped` elements.
template <int STAGE, int W>
__forceinline__ void take_pack(States<STAGE>& states, const Operands& operands, const Pack<Element, W>& pack,
                               Index step, int skipped = 0) {
  States<STAGE> own = States<STAGE>::of(pack.lanes[0], step);
#pragma unroll
  for (int lane = 1; lane < W; lane++) {
    const States<STAGE> next = States<STAGE>::of(pack.lanes[lane], step + lane);
    if (lane > skipped) {
      own.take(operands, next);
    } else {
      own = next;
    }
  }
  states.take(operands, own);
}

// The same for a pack that is cut short, or whose elements are not evenly spaced.
template <int STAGE>
__forceinline__ void take_singly(States<STAGE>& states, const Arguments& arguments, const Share& own, const Row& row,
                                 Index first, Index end) {
  States<STAGE> pack = States<STAGE>::none(arguments.operands);
#pragma unroll 1
  for (Index step = first; step < end; step++) {
    const Cursor at = arguments.along.advance(own.start, step);
    Pack<Element, 1> element;
    evaluate<STAGE>(arguments.operands, at, row, element);
    if (step == first) {
      pack = States<STAGE>::of(element.lanes[0], step);
    } else {
      pack.take(arguments.operands, States<STAGE>::of(element.lanes[0], step));
    }
    if (own.inside) {
      write<STAGE>(arguments.operands, at, element);
    }
  }
  states.take(arguments.operands, pack);
}

// Loads all packs before it computes any, since the compiler moves no load past the branch of a division.
template <int STAGE, int PACKS>
__forceinline__ void take_packs(States<STAGE>& states, const Arguments& arguments, const Share& own, const Row& row,
                                Index first) {
  const auto step = [&](int i) { return (first + i * own.sharers) * WIDTH; };
  Inputs<WIDTH> inputs[PACKS];
#pragma unroll
  for (int i = 0; i < PACKS; i++) {
    fetch<STAGE>(arguments.operands, arguments.along.advance(own.start, step(i)), inputs[i]);
  }
#pragma unroll
  for (int i = 0; i < PACKS; i++) {
    const Cursor at = arguments.along.advance(own.start, step(i));
    Pack<Element, WIDTH> pack;
    evaluate<STAGE>(arguments.operands, at, row, inputs[i], pack);
    take_pack(states, arguments.operands, pack, step(i));
    if (own.inside) {
      write<STAGE>(arguments.operands, at, pack);
    }
  }
}

// Takes all that a thread has of a row. A pack that would pass the row's end is moved back to end with it.
template <int STAGE, int PACKS>
__forceinline__ void take_kept(States<STAGE>& states, const Arguments& arguments, const Share& own, const Row& row,
                               Pack<Element, WIDTH> (&packs)[PACKS]) {
  const Index length = arguments.along.size;
  const auto wanted = [&](int i) { return Index(own.rank + i * own.sharers) * WIDTH; };
  const auto step = [&](int i) { return op_minimum(wanted(i), length - WIDTH); };
  const auto place = [&](int i) { return arguments.along.advance(own.start, step(i)); };
#pragma unroll
  for (int i = 0; i < PACKS; i++) {
    evaluate<STAGE>(arguments.operands, place(i), row, packs[i]);
  }
#pragma unroll
  for (int i = 0; i < PACKS; i++) {
    if (wanted(i) < length) {
      take_pack(states, arguments.operands, packs[i], step(i), IS_RAGGED ? wanted(i) - step(i) : 0);
    }
    // A warp's threads that have nothing to store repeat what another does.
    if (IS_RAGGED ? wanted(i) - own.rank % WARP * WIDTH < length : wanted(i) < length && own.inside) {
      write<STAGE>(arguments.operands, place(i), packs[i]);
    }
  }
}

template <int STAGE>
__forceinline__ void take_part(States<STAGE>& states, const Arguments& arguments, const Share& own, const Row& row) {
  const Index length = arguments.along.size;
  const Index part_end = (own.part + 1) * Index(arguments.part_length);
  Index pack = own.part * Index(arguments.part_length) + own.rank;
  if constexpr (PACKED) {
    const Index end = op_minimum(part_end, length / WIDTH);
    if constexpr (UNROLL > 1) {
#pragma unroll 1
      for (; pack + (UNROLL - 1) * own.sharers < end; pack += UNROLL * own.sharers) {
        take_packs<STAGE, UNROLL>(states, arguments, own, row, pack);
      }
    }
#pragma unroll 1
    for (; pack < end; pack += own.sharers) {
      take_packs<STAGE, 1>(states, arguments, own, row, pack);
    }
  }
#pragma unroll 1
  for (; pack < part_end && pack * WIDTH < length; pack += own.sharers) {
    take_singly(states, arguments, own, row, pack * WIDTH, op_minimum((pack + 1) * WIDTH, length));
  }
}

// A stage that only stores has no order to keep. Without vectors, neighbouring threads take neighbouring elements.
template <int STAGE>
__forceinline__ void write_spread(const Arguments& arguments, const Share& own, const Row& row) {
  const Index length = arguments.along.size;
#pragma unroll 1
  for (Index first = own.rank; own.inside && first < length; first += 4 * UNROLL * own.sharers) {
    Inputs<1> inputs[4 * UNROLL];
    Cursor places[4 * UNROLL];
#pragma unroll
    for (int i = 0; i < 4 * UNROLL; i++) {
      places[i] = arguments.along.advance(own.start, op_minimum(first + i * own.sharers, length - 1));
      fetch<STAGE>(arguments.operands, places[i], inputs[i]);
    }
#pragma unroll
    for (int i = 0; i < 4 * UNROLL; i++) {
      if (first + i * own.sharers < length) {
        Pack<Element, 1> element;
        evaluate<STAGE>(arguments.operands, places[i], row, inputs[i], element);
        write<STAGE>(arguments.operands, places[i], element);
      }
    }
  }
}

template <int STAGE, int PACKS>
__forceinline__ void run_from(const Arguments& arguments, const Share& own, Row& row,
                              Pack<Element, WIDTH> (&kept)[PACKS]) {
  evaluate_row<STAGE>(arguments.operands, own.start, row);
  States<STAGE> states = States<STAGE>::none(arguments.operands);
  if constexpr (KEPT > 0) {
    take_kept(states, arguments, own, row, kept);
  } else if constexpr (!States<STAGE>::ANY && !STORES_VECTORS) {
    write_spread<STAGE>(arguments, own, row);
  } else {
    take_part(states, arguments, own, row);
  }
  if constexpr (States<STAGE>::ANY) {
    states = share(arguments.operands, states, own.sharers);
  }
  if constexpr (STAGES == 1 && STAGE == 0) {
    if (arguments.parts > 1) {
      if (own.rank == 0 && own.inside) {
        arguments.partial[own.number * arguments.parts + own.part] = states;
      }
      return;
    }
  }
  if constexpr (STAGE + 1 < STAGES) {
    states.conclude(arguments.operands, arguments.along.size, row);
    run_from<STAGE + 1>(arguments, own, row, kept);
  } else if (own.rank == 0 && own.inside) {
    states.conclude(arguments.operands, arguments.along.size, row);
    evaluate_row<STAGES>(arguments.operands, own.start, row);
  }
}

extern "C" __global__ void __launch_bounds__(THREADS) reduce(const Arguments arguments) {
  await_earlier_work();
  const uint32 parts = STAGES == 1 ? arguments.parts : 1, sharers = 1 << arguments.log2_sharers;
  const Index number = (uint64(blockIdx.x / parts) * THREADS + threadIdx.x) >> arguments.log2_sharers;
  const Share own = {arguments.across.advance({}, op_minimum(number, Index(arguments.across.size - 1))),
                     number,
                     blockIdx.x % parts,
                     threadIdx.x & (sharers - 1),
                     sharers,
                     number < arguments.across.size};
  Row row;
  Pack<Element, WIDTH> kept[KEPT > 0 ? KEPT : 1];
  run_from<0>(arguments, own, row, kept);
}
