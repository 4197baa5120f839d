#include "sim/python/native/python_line.h"

#include <set>
#include <string>

// From Python's stable interface, which the interpreter offers to every library that it loads.
extern "C" {
[[gnu::weak]] int Py_IsInitialized();
[[gnu::weak]] void* PyGILState_GetThisThreadState();
[[gnu::weak]] int PyGILState_Ensure();
[[gnu::weak]] void PyGILState_Release(int state);
[[gnu::weak]] void* PyEval_GetFrame();
[[gnu::weak]] int PyFrame_GetLineNumber(void* frame);
[[gnu::weak]] void* PyFrame_GetCode(void* frame);
[[gnu::weak]] void* PyFrame_GetBack(void* frame);
[[gnu::weak]] void* PyObject_GetAttrString(void* object, const char* name);
[[gnu::weak]] const char* PyUnicode_AsUTF8(void* text);
[[gnu::weak]] void PyErr_Clear();
[[gnu::weak]] void Py_IncRef(void* object);
[[gnu::weak]] void Py_DecRef(void* object);
}

namespace aivsim::python {
namespace {

std::string file_of(void* frame) {
  void* code = PyFrame_GetCode(frame);
  void* name = PyObject_GetAttrString(code, "co_filename");
  const char* text = PyUnicode_AsUTF8(name);
  if (text == nullptr) PyErr_Clear();
  std::string file = text != nullptr ? text : "";
  Py_DecRef(name);
  Py_DecRef(code);
  return file;
}

bool is_torchs_own(const std::string& file) {
  return file.find("-packages/torch/") != std::string::npos || file.find("/stand_ins/torch_npu/") != std::string::npos;
}

}  // namespace

isa::Loc python_line() {
  isa::Loc loc{"", 0};
  if (Py_IsInitialized == nullptr || Py_IsInitialized() == 0 || PyGILState_GetThisThreadState() == nullptr) return loc;
  // Sites keep pointers to these names.
  static auto* const files = new std::set<std::string>;
  const int state = PyGILState_Ensure();
  void* frame = PyEval_GetFrame();
  Py_IncRef(frame);
  while (frame != nullptr) {
    const std::string file = file_of(frame);
    if (!is_torchs_own(file)) loc = {files->insert(file).first->c_str(), PyFrame_GetLineNumber(frame)};
    void* caller = loc.line == 0 ? PyFrame_GetBack(frame) : nullptr;
    Py_DecRef(frame);
    frame = caller;
  }
  PyGILState_Release(state);
  return loc;
}

}  // namespace aivsim::python
