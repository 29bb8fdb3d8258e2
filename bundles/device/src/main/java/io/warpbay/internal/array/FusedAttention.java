package io.warpbay.internal.array;

import io.warpbay.array.NDArray;
import io.warpbay.dnn.Dnn;
import java.util.Optional;

/** What the service {@link Dnn} offers the arrays beyond the API. */
public interface FusedAttention {
    /**
     * As {@link Dnn#attention} with any scale, if one kernel can compute it. In memory the result has its heads after
     * its positions.
     *
     * @param bias a value for each query and key, and for all batches and heads or each. A query whose values are all
     *     minus infinity gets an unspecified result.
     */
    Optional<NDArray> attend(NDArray q, NDArray k, NDArray v, double scale, boolean causal, Optional<NDArray> bias);
}
