record Scan(String depot, boolean damaged, boolean express) {}
