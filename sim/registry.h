// The actions and expression functions that packs may name.
#pragma once

namespace tickgate {

class Registry {
 public:
  // Starts with the built-in ones.
  Registry();
};

}  // namespace tickgate
