// The core's four watchpoints on UB.
#pragma once

#include "aivsim/call.h"

namespace AscendC {

struct CheckLocalMemoryIAParam {
  uint8_t enableBit = 0;
  /// In blocks of 32 bytes.
  uint32_t startAddr = 0;
  uint32_t endAddr = 0;
  bool isScalarRead = false;
  bool isScalarWrite = false;
  bool isVectorRead = false;
  bool isVectorWrite = false;
  bool isMteRead = false;
  bool isMteWrite = false;
  bool isEnable = false;
  uint32_t reserved = 0;

  CheckLocalMemoryIAParam() = default;
  CheckLocalMemoryIAParam(uint8_t which, uint32_t start, uint32_t end, bool scalarRead, bool scalarWrite,
                          bool vectorRead, bool vectorWrite, bool mteRead, bool mteWrite, bool enable)
      : enableBit(which),
        startAddr(start),
        endAddr(end),
        isScalarRead(scalarRead),
        isScalarWrite(scalarWrite),
        isVectorRead(vectorRead),
        isVectorWrite(vectorWrite),
        isMteRead(mteRead),
        isMteWrite(mteWrite),
        isEnable(enable) {}
};

void CheckLocalMemoryIA(const CheckLocalMemoryIAParam& checkParams, aivsim::isa::Loc loc = aivsim::isa::Loc::here());

}  // namespace AscendC
