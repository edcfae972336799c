// Registers a function as a TensorFlow op on the CPU, through the C API.
#pragma once
#include <sys/mman.h>

#include <string>
#include <vector>

#include "parallel.h"
#include "tensorflow/c/kernels.h"
#include "tensorflow/c/ops.h"

// Walking down a large matrix's column touches a new 4 kB page at each row. NumPy asks for larger pages likewise.
inline void preferHugePages([[maybe_unused]] void* data, [[maybe_unused]] size_t bytes) {
#if defined(MADV_HUGEPAGE)
  const uintptr_t start = reinterpret_cast<uintptr_t>(data), spare = start % 4096;
  if (bytes >= 2 << 20) madvise(reinterpret_cast<void*>(start - spare), bytes + spare, MADV_HUGEPAGE);
#endif
}

// The tensors of one call. Its last input holds its numeric options: as attributes, each new value would add an
// entry to TensorFlow's cache of kernels.
class Call {
 public:
  explicit Call(TF_OpKernelContext* context) : context(context), tensors(TF_NumInputs(context)) {
    for (size_t i = 0; i < tensors.size(); i++) TF_GetInput(context, i, &tensors[i], status);
    options = floats(tensors.size() - 1);
  }
  ~Call() {
    for (TF_Tensor* tensor : tensors) TF_DeleteTensor(tensor);
    TF_DeleteStatus(status);
  }

  float* floats(int input) const { return static_cast<float*>(TF_TensorData(tensors[input])); }
  const int32_t* ints(int input) const { return static_cast<int32_t*>(TF_TensorData(tensors[input])); }
  Index size(int input) const { return TF_TensorElementCount(tensors[input]); }
  Index dim(int input, int axis) const { return TF_Dim(tensors[input], axis); }
  std::vector<Index> shape(int input) const {
    std::vector<Index> dims(TF_NumDims(tensors[input]));
    for (size_t axis = 0; axis < dims.size(); axis++) dims[axis] = dim(input, axis);
    return dims;
  }

  // Makes the next output.
  float* output(const std::vector<Index>& dims) {
    size_t bytes = sizeof(float);
    for (Index length : dims) bytes *= length;
    TF_Tensor* tensor = TF_AllocateOutput(context, outputs++, TF_FLOAT, dims.data(), dims.size(), bytes, status);
    if (!tensor) throw std::bad_alloc();
    tensors.push_back(tensor);
    preferHugePages(TF_TensorData(tensor), bytes);
    return floats(tensors.size() - 1);
  }

  void fail(const char* message) {
    TF_SetStatus(status, TF_INVALID_ARGUMENT, message);
    TF_OpKernelContext_Failure(context, status);
  }

  const float* options;

 private:
  TF_OpKernelContext* context;
  TF_Status* status = TF_NewStatus();
  std::vector<TF_Tensor*> tensors;
  int outputs = 0;
};

// `inputs` has a letter for each input: f for float32, i for int32. Outputs are float32.
template <void (*compute)(Call&)>
void registerOp(const char* name, const std::string& inputs, int outputs) {
  TF_OpDefinitionBuilder* op = TF_NewOpDefinitionBuilder(name);
  for (size_t i = 0; i <= inputs.size(); i++) {
    TF_OpDefinitionBuilderAddInput(op, ("x" + std::to_string(i) + (inputs[i] == 'i' ? ": int32" : ": float")).c_str());
  }
  for (int i = 0; i < outputs; i++) TF_OpDefinitionBuilderAddOutput(op, ("y" + std::to_string(i) + ": float").c_str());
  TF_Status* status = TF_NewStatus();
  TF_RegisterOpDefinition(op, status);
  const auto run = [](void*, TF_OpKernelContext* context) {
    FlushDenormals flush;
    Call call(context);
    try {
      compute(call);
    } catch (const std::exception& error) {
      call.fail(error.what());
    }
  };
  TF_RegisterKernelBuilder(name, TF_NewKernelBuilder(name, "CPU", nullptr, run, nullptr), status);
  TF_DeleteStatus(status);
}
