int readInput(void) { return 0; }
