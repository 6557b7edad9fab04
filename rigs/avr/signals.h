/* How a program talks to the runner: by writing to the three general-purpose I/O registers,
 * which drive no hardware and have the same data addresses on every ATmega that the rig knows. */
#ifndef RIG_AVR_SIGNALS_H
#define RIG_AVR_SIGNALS_H

#define RIG_PORT_TEXT 0x3E /* GPIOR0: one character of output */
#define RIG_PORT_MARK 0x4A /* GPIOR1: one of the marks below */
#define RIG_PORT_EXIT 0x4B /* GPIOR2: the exit status */

#define RIG_MARK_NAME  1 /* the text from here to RIG_MARK_BEGIN names the measurement */
#define RIG_MARK_BEGIN 2
#define RIG_MARK_END   3

#endif
