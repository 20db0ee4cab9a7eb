static void encode(String value) { }
