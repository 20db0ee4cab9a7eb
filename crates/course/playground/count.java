builder.<String, Search>stream("searches")
       .filter((session, search) -> search.hits() > 0)
       .selectKey((session, search) -> search.term())
       .groupByKey()
       .count()
       .toStream()
       .to("popular-terms");
