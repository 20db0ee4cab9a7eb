record Sailing(String route, String shipId) {}
record Ship(String name) {}
