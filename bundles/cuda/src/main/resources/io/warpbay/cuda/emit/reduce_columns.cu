// Reduces along other axes than the last: each thread has WIDTH neighbouring results, and goes down their values.

// VARIANT has a bit for a plain sum, and above it one for each view that is the same on all lines. What depends only on
// those leaves the loop.
constexpr uint32 IS_PLAIN_SUM = VARIANT & 1, STILL = VARIANT >> 1;

template <int LINES>
__forceinline__ void take_lines(States<0> (&states)[WIDTH], const Arguments& arguments, Index output, Index first,
                                uint32 spacing) {
  // Unless they are PACKED, the results are not evenly spaced in some view.
  constexpr int W = PACKED ? WIDTH : 1, EACH = WIDTH / W;
  const auto place = [&](int i) {
    return arguments.along.advance(arguments.across.advance<STILL>({}, first + i / EACH * spacing), output + i % EACH);
  };
  Inputs<W> inputs[LINES * EACH];
  Pack<Element, W> packs[LINES * EACH];
#pragma unroll
  for (int i = 0; i < LINES * EACH; i++) {
    fetch<0>(arguments.operands, place(i), inputs[i]);
  }
#pragma unroll
  for (int i = 0; i < LINES * EACH; i++) {
    evaluate<0>(arguments.operands, place(i), {}, inputs[i], packs[i]);
  }
#pragma unroll
  for (int i = 0; i < LINES * WIDTH; i++) {
    states[i % WIDTH].take(arguments.operands, States<0>::of(packs[i / W].lanes[i % W], first + i / WIDTH * spacing));
  }
#pragma unroll
  for (int i = 0; i < LINES * EACH; i++) {
    write<0>(arguments.operands, place(i), packs[i]);
  }
}

// Combines the states of the threads that share a result and lie `spacing` apart. The one of rank zero gets that. All
// threads of the block must call it.
__forceinline__ States<0> join(const Operands& operands, States<0> own, uint32 rank, uint32 sharers, uint32 spacing) {
  __shared__ States<0> states[THREADS];
  if (sharers > 1) {
    __syncthreads();
  }
  for (uint32 half = sharers / 2; half > 0; half /= 2) {
    if (rank >= half && rank < 2 * half) {
      states[threadIdx.x] = own;
    }
    __syncthreads();
    if (rank < half) {
      own.take(operands, states[threadIdx.x + half * spacing]);
    }
  }
  return own;
}

// Where a multiprocessor holds 2,048 threads, a plain sum's second total must not cost it any.
constexpr bool FILLS = IS_PLAIN_SUM && WIDTH == 4 && CROSS_RANK == 1 && (__CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900);

// Zero blocks ask for nothing.
extern "C" __global__ void __launch_bounds__(THREADS, FILLS ? 2048 / THREADS : 0) reduce(const Arguments arguments) {
  await_earlier_work();
  const Operands& operands = arguments.operands;
  const uint32 sharers = 1 << arguments.log2_sharers;
  const uint32 breadth = THREADS >> arguments.log2_sharers;
  const uint32 rank = threadIdx.x / breadth;
  const uint32 tiles = gridDim.x / uint32(arguments.parts);
  const uint32 part = blockIdx.x / tiles;
  const Index output = (Index(blockIdx.x % tiles) * breadth + threadIdx.x % breadth) * WIDTH;
  States<0> states[WIDTH];
#pragma unroll
  for (int lane = 0; lane < WIDTH; lane++) {
    states[lane] = States<0>::none(operands);
  }
  if (output < arguments.along.size) {
    const Index end = op_minimum((part + 1) * Index(arguments.part_length), Index(arguments.across.size));
    Index line = part * Index(arguments.part_length) + rank;
    if constexpr (UNROLL > 1 && WIDTH == 1 && VIEWS <= 3) {
      // Single elements keep the memory busy only in greater numbers. Those of more inputs would take too many
      // registers.
#pragma unroll 1
      for (; line + (4 * UNROLL - 1) * sharers < end; line += 4 * UNROLL * sharers) {
        take_lines<4 * UNROLL>(states, arguments, output, line, sharers);
      }
    }
    if constexpr (UNROLL > 1) {
#pragma unroll 1
      for (; line + (UNROLL - 1) * sharers < end; line += UNROLL * sharers) {
        take_lines<UNROLL>(states, arguments, output, line, sharers);
      }
    }
#pragma unroll 1
    for (; line < end; line += sharers) {
      take_lines<1>(states, arguments, output, line, sharers);
    }
  }
#pragma unroll
  for (int lane = 0; lane < WIDTH; lane++) {
    const States<0> all = join(operands, states[lane], rank, sharers, breadth);
    if (rank > 0 || output >= arguments.along.size) {
      continue;
    }
    if (arguments.parts == 1) {
      Row row;
      all.conclude(operands, arguments.across.size, row);
      evaluate_row<1>(operands, arguments.along.advance({}, output + lane), row);
    } else {
      arguments.partial[(output + lane) * arguments.parts + part] = all;
    }
  }
}
