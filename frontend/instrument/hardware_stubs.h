// Gives each register and each piece of assembly a stub, and turns the markers and a derived copy's calls
// into the hooks of `model/hardware.h`.
#pragma once

#include <span>

#include "frontend/instrument/hardware_markers.h"

namespace logicov::frontend {

struct HardwareStub {
  std::string name;
  std::string symbol;
  Hardware kind = Hardware::none;
  unsigned width = 1;
  bool is_volatile = true;
};

/// Changes `module`, and gives the stubs that it then uses.
std::vector<HardwareStub> resolve_hardware(std::span<const HardwareSite> sites, llvm::Module& module);
void add_hardware_stubs(std::span<const HardwareStub> stubs, Unit& unit);

}  // namespace logicov::frontend
