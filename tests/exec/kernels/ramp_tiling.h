#pragma once

struct RampTiling {
  float first;
  float step;
};
