// Combines the parts of rows that several blocks have taken. Most reductions have one part, so this is compiled apart.
// VARIANT is one after reduce_columns.cu.

template <int AXES>
__forceinline__ void finish_parts(const Arguments& arguments, const Walk<AXES>& rows, uint64 length) {
  constexpr int BATCH = sizeof(States<0>) <= 16 ? 8 : 2;
  const Operands& operands = arguments.operands;
  const uint32 sharers = 1 << arguments.log2_sharers;
  const uint32 rank = threadIdx.x & (sharers - 1);
  const uint64 number = (uint64(blockIdx.x) * THREADS + threadIdx.x) >> arguments.log2_sharers;
  States<0> states = States<0>::none(operands);
  for (uint64 first = rank; number < rows.size && first < arguments.parts; first += BATCH * sharers) {
    States<0> batch[BATCH];
#pragma unroll
    for (int i = 0; i < BATCH; i++) {
      const uint64 part = first + i * sharers;
      batch[i] = arguments.partial[number * arguments.parts + op_minimum(part, arguments.parts - 1)];
    }
    // One by one, since the size of a batch must not change the order.
#pragma unroll
    for (int i = 0; i < BATCH; i++) {
      if (first + i * sharers < arguments.parts) {
        states.take(operands, batch[i]);
      }
    }
  }
  states = share(operands, states, sharers);
  if (rank == 0 && number < rows.size) {
    Row row;
    states.conclude(operands, length, row);
    evaluate_row<STAGES>(operands, rows.advance({}, number), row);
  }
}

extern "C" __global__ void __launch_bounds__(THREADS) finish(const Arguments arguments) {
  await_earlier_work();
  if constexpr (VARIANT == 1) {
    finish_parts(arguments, arguments.along, arguments.across.size);
  } else {
    finish_parts(arguments, arguments.across, arguments.along.size);
  }
}
