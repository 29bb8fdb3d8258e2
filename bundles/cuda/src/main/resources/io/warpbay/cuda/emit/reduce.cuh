// What the kernels with reductions share. ReductionPlan.java explains how they are spread over threads.

struct Arguments {
  Operands operands;
  Walk<RANK> along;
  Walk<CROSS_RANK> across;
  uint64 part_length;
  uint64 parts;
  uint64 log2_sharers;
  States<0>* partial;
};

// Gives each of some neighbouring lanes the result of them all. A lane only ever takes values of its own row, each
// once, so a Java function meets nothing that could not be.
template <class S>
__forceinline__ S among_lanes(const Operands& operands, S states, int lanes) {
#pragma unroll 1
  for (int bit = 1; bit < lanes; bit *= 2) {
    states.take(operands, from_lane(states, threadIdx.x ^ bit));
  }
  return states;
}

// The same for the neighbouring threads that share a row. All threads of the block must call it.
template <class S>
__forceinline__ S share(const Operands& operands, S states, int sharers) {
  __shared__ S of_warps[WARPS];
  states = among_lanes(operands, states, min(sharers, WARP));
  if (sharers <= WARP) {
    return states;
  }
  if (threadIdx.x % WARP == 0) {
    of_warps[threadIdx.x / WARP] = states;
  }
  __syncthreads();
  const int warps = sharers / WARP;
  return among_lanes(operands, of_warps[(threadIdx.x & -sharers) / WARP + (threadIdx.x & (warps - 1))], warps);
}
