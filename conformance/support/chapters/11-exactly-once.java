static void sendText(String phone, String text) {}
