/* `dupflag history`. It gets the arguments from its own name on, and returns the exit status. */
#pragma once

int dup_history_command(int argc, char **argv);
