static Properties props = new Properties();
static String wardOf(long bed) { return "ward-" + bed / 100; }
