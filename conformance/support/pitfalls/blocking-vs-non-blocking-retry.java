static void deliver(String value) { }
