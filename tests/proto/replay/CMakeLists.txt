tickgate_test(replay SOURCES replay_test.cc LIBRARIES tickgate::cli)
