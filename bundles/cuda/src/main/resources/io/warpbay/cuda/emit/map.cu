// Computes and stores each element. A thread takes WIDTH of them: neighbours if they are PACKED, and otherwise one from
// each stretch of THREADS.

struct Arguments {
  Operands operands;
  Walk<RANK> walk;
};

template <int W>
__forceinline__ void write_pack(const Arguments& arguments, Index step) {
  const Cursor at = arguments.walk.advance({}, step);
  Pack<Element, W> pack;
  evaluate<0>(arguments.operands, at, {}, pack);
  write<0>(arguments.operands, at, pack);
}

__forceinline__ void write_spread(const Arguments& arguments, Index first, Index size) {
  Inputs<1> inputs[WIDTH];
  Pack<Element, 1> elements[WIDTH];
  Cursor places[WIDTH];
#pragma unroll
  for (int i = 0; i < WIDTH; i++) {
    places[i] = arguments.walk.advance({}, op_minimum(first + i * THREADS, size - 1));
    fetch<0>(arguments.operands, places[i], inputs[i]);
  }
#pragma unroll
  for (int i = 0; i < WIDTH; i++) {
    evaluate<0>(arguments.operands, places[i], {}, inputs[i], elements[i]);
  }
#pragma unroll
  for (int i = 0; i < WIDTH; i++) {
    if (first + i * THREADS < size) {
      write<0>(arguments.operands, places[i], elements[i]);
    }
  }
}

extern "C" __global__ void __launch_bounds__(THREADS) compute(const Arguments arguments) {
  await_earlier_work();
  const Index size = arguments.walk.size;
  const Index first = Index(blockIdx.x) * THREADS * WIDTH + threadIdx.x * (PACKED ? WIDTH : 1);
  if constexpr (!PACKED) {
    write_spread(arguments, first, size);
  } else if (first + WIDTH <= size) {
    write_pack<PACKED ? WIDTH : 1>(arguments, first);
  } else if constexpr (WIDTH > 1 && RANK == 1) {
#pragma unroll 1
    for (Index step = first; step < size; step++) {
      write_pack<1>(arguments, step);
    }
  }
}
