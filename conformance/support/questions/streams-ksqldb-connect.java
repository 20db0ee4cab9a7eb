record Harvest(String vineyard, int kilos) {}
interface Database { void insert(String shop, long total); }
static Database database = (shop, total) -> {};
