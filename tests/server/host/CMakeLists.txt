tickgate_test(host SOURCES server_test.cc store_test.cc LIBRARIES process_support)
