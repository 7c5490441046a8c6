/* `dupflag profile`. It gets the arguments from its own name on, and returns the exit status. */
#pragma once

int dup_profile_command(int argc, char **argv);
