// Lets a command finish in good order when it is told to stop.
#pragma once

namespace tickgate {

// From here on the first SIGINT or SIGTERM only makes Interrupted true. A second ends the process.
void CatchInterrupts();
bool Interrupted();

}  // namespace tickgate
