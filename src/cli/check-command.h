/* `dupflag check` */
#pragma once

int dup_check_command(int argc, char **argv);
