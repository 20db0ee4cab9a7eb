static void transmit(String value) { }
