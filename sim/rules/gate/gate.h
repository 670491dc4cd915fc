// The one gate through which every press and release passes, whoever sends it.
#pragma once

#include "sim/runtime/engine.h"

namespace tickgate {

// Keeps only what the message carries. A slot may come to hold any skill, so its press keeps all.
Press MakePress(const Pack& pack, const Message& message);

// Executes, defers or drops a press, or runs a release, and then all that follows at this instant.
void HandleMessage(Engine& engine, const AddressedPress& addressed);

// Runs the first waiting press that nothing blocks any more. Says whether there was one.
bool RetryWaitingPresses(Engine& engine, Unit& unit);
void ExpireWaitingPresses(Engine& engine, Unit& unit);

// Lets go of every button, and withdraws every waiting press.
void ReleaseEverything(Engine& engine, Unit& unit);

// While its release runs, a button is found but is no longer held.
HeldButton* FindButton(Engine& engine, const Unit& unit, MessageId message);
bool IsHeld(Engine& engine, const Unit& unit, MessageId message);

}  // namespace tickgate
