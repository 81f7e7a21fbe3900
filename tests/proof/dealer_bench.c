/* Runs a sketch on a simulated Uno, at about real time, with a model of the machine around it.
 *
 * usage: dealer_bench SKETCH.elf SERIAL_FD
 * Standard input takes letters: j jam, e empty the hopper, m mend both, r reset the chip.
 * Standard output gets a line whenever a motor starts, and "ok" for each letter.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <avr_extint.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>

enum { EXIT_GATE = 2, DECK_SENSOR = 3, FEED_MOTOR = 5, SHUFFLE_MOTOR = 6, FLIPPER = 7 };
enum { HERTZ = 16000000, CARD_ENTERS_MS = 20, CARD_LEAVES_MS = 60 };

static int serial;

static void sent(avr_irq_t *irq, uint32_t value, void *unused) {
    char byte = value;
    if (write(serial, &byte, 1) < 0) return; /* Nobody has the port open. */
}

static int driven(avr_t *avr, int pin) {
    avr_ioport_state_t port;
    avr_ioctl(avr, AVR_IOCTL_IOPORT_GETSTATE('D'), &port);
    return (port.port & port.ddr) >> pin & 1;
}

static void sense(avr_t *avr, int gate_blocked, int empty) {
    int levels = !gate_blocked << EXIT_GATE | empty << DECK_SENSOR;
    avr_ioport_external_t outside = {'D', 1 << EXIT_GATE | 1 << DECK_SENSOR, levels};
    avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &outside);
    for (int pin = EXIT_GATE; pin <= DECK_SENSOR; pin++) {
        avr_irq_t *irq = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), pin);
        irq->flags &= ~IRQ_FLAG_FILTERED; /* A reset clears the pin, so the same level must get through. */
        avr_extint_set_strict_lvl_trig(avr, pin - EXIT_GATE, 0); /* Else simavr polls a low pin every cycle. */
        avr_raise_irq(irq, levels >> pin & 1);
    }
}

static avr_t *power_up(const char *sketch) {
    static elf_firmware_t firmware;
    avr_t *avr = avr_make_mcu_by_name("atmega328p");
    if (elf_read_firmware(sketch, &firmware)) exit(1);
    firmware.frequency = HERTZ;
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    uint32_t no_echo_or_sleep = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_or_sleep);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), sent, NULL);
    return avr;
}

int main(int argc, char **argv) {
    avr_t *avr = power_up(argv[1]);
    int jammed = 0, empty = 0, feeding_ms = 0, shuffling_ms = 0;
    serial = atoi(argv[2]);
    fcntl(serial, F_SETFL, O_NONBLOCK);
    fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK);
    setvbuf(stdout, NULL, _IONBF, 0);
    for (;; usleep(500)) { /* A turn is about a millisecond: one byte at 9600 baud. */
        unsigned char byte;
        int orders = read(STDIN_FILENO, &byte, 1);
        if (orders == 0) return 0;
        if (orders == 1) {
            jammed = byte == 'j' || (jammed && byte != 'm');
            empty = byte == 'e' || (empty && byte != 'm');
            if (byte == 'r') avr_reset(avr);
            puts("ok");
        }
        if (read(serial, &byte, 1) == 1)
            avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte);

        feeding_ms = driven(avr, FEED_MOTOR) ? feeding_ms + 1 : 0;
        shuffling_ms = driven(avr, SHUFFLE_MOTOR) ? shuffling_ms + 1 : 0;
        if (feeding_ms == 1) puts(driven(avr, FLIPPER) ? "feed up" : "feed down");
        if (shuffling_ms == 1) puts("shuffle");
        sense(avr, !jammed && feeding_ms > CARD_ENTERS_MS && feeding_ms < CARD_LEAVES_MS, empty);

        for (avr_cycle_count_t until = avr->cycle + HERTZ / 900; avr->cycle < until;)
            if (avr_run(avr) == cpu_Crashed) return 1;
    }
}
