#include "sim/registry.h"
#include "tools/cli/main.h"

int main(int argc, char** argv) { return tickgate::Main(argc, argv, tickgate::Registry()); }
