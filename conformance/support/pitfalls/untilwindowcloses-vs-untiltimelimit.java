static KTable<Windowed<String>, Long> counts;
