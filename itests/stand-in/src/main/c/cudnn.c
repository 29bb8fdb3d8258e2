// A cuDNN that has only the names of its functions.
#include "script.h"

TRACED(cudnnCreate)
TRACED(cudnnDestroy)
TRACED(cudnnSetStream)
TRACED(cudnnGetErrorString)
TRACED(cudnnGetLastErrorString)
TRACED(cudnnCreateTensorDescriptor)
TRACED(cudnnDestroyTensorDescriptor)
TRACED(cudnnSetTensor4dDescriptor)
TRACED(cudnnSoftmaxForward)
TRACED(cudnnSoftmaxBackward)
TRACED(cudnnBackendCreateDescriptor)
TRACED(cudnnBackendDestroyDescriptor)
TRACED(cudnnBackendSetAttribute)
TRACED(cudnnBackendGetAttribute)
TRACED(cudnnBackendFinalize)
TRACED(cudnnBackendExecute)
