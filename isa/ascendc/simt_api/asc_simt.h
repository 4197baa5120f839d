#pragma once

#error "aivsim: SIMT kernels belong to other chips than A2"
