// The reference dealer for an Arduino Uno or Nano. docs/serial.md gives its protocol and wiring.
//
// A feed motor pushes the bottom card out past a light gate; a second motor riffles the deck.
// Nothing here waits, so the kiosk is answered even while a motor runs.

#include <Arduino.h>

const uint8_t FEED_MOTOR = 5;     // High runs it.
const uint8_t SHUFFLE_MOTOR = 6;  // High runs it.
const uint8_t FLIPPER = 7;        // High turns the card face up on its way out.
const uint8_t EXIT_GATE = 2;      // Low while a card is in the exit.
const uint8_t DECK_SENSOR = 3;    // Low while there are cards in the hopper.

const unsigned long JAM_MS = 2000;
const unsigned long SHUFFLE_MS = 4000;
const unsigned long GATE_STEADY_MS = 5;

// To name cards, set this and fill in identifyCard(), from an RFID or barcode reader at the exit.
const bool NAMES_CARDS = false;

// Returns the code of the card in the exit, such as "10H", or "" if it can't be read.
const char *identifyCard() {
  return "";
}

enum Work { IDLE, FEEDING, LEAVING, SHUFFLING };

Work work = IDLE;
unsigned long startedMs, gateMovedMs;
bool gateBlocked;

// The kiosk may still be repeating a command from before a restart. It says HELLO only once it has stopped.
bool greeted = false;

// The last command, and how it went: its number again gets the same answer, and no second card.
unsigned long lastNumber = 0;
const char *lastVerdict = "DONE";
char lastDetail[8] = "";

char line[32];
uint8_t lineLength = 0;
bool lineSpoilt = false;

void answer(const char *verdict, unsigned long number, const char *detail) {
  Serial.print(verdict);
  Serial.print(' ');
  Serial.print(number);
  if (*detail) {
    Serial.print(' ');
    Serial.print(detail);
  }
  Serial.println();
}

void report(const char *verdict, const char *detail) {
  lastVerdict = verdict;
  strlcpy(lastDetail, detail, sizeof lastDetail);
  answer(lastVerdict, lastNumber, lastDetail);
}

void start(Work job, uint8_t motor) {
  work = job;
  startedMs = millis();
  digitalWrite(motor, HIGH);
  report("BUSY", "");
}

void finish(const char *verdict, const char *detail) {
  work = IDLE;
  digitalWrite(FEED_MOTOR, LOW);
  digitalWrite(SHUFFLE_MOTOR, LOW);
  digitalWrite(FLIPPER, LOW);
  report(verdict, detail);
}

// Answers, and returns false, unless this is the next command and the machine is fit to carry it out.
bool accept(unsigned long number) {
  if (number == lastNumber || work != IDLE) {
    answer(lastVerdict, lastNumber, lastDetail);
    return false;
  }
  if (number != lastNumber + 1) {
    answer("ERROR", number, "ORDER");
    return false;
  }
  lastNumber = number;
  if (gateBlocked || digitalRead(DECK_SENSOR) == HIGH) {
    report("ERROR", gateBlocked ? "JAM" : "EMPTY");
    return false;
  }
  return true;
}

// Returns the number if the line is exactly `before`, a number and `after`; otherwise 0.
unsigned long numberBetween(const char *before, const char *after) {
  size_t skip = strlen(before);
  if (strncmp(line, before, skip) != 0 || !isdigit(line[skip])) return 0;
  char *rest;
  unsigned long number = strtoul(line + skip, &rest, 10);
  return strcmp(rest, after) == 0 ? number : 0;
}

void obey() {
  unsigned long number;
  if (strcmp(line, "HELLO") == 0) {
    greeted = true;
    answer("READY 1", lastNumber, NAMES_CARDS ? "SHUFFLE NAMES" : "SHUFFLE");
  } else if (!greeted) {
    Serial.println("RESET");
  } else if (strcmp(line, "PING") == 0) {
    Serial.println("PONG");
  } else if ((number = numberBetween("SHUFFLE ", ""))) {
    if (accept(number)) start(SHUFFLING, SHUFFLE_MOTOR);
  } else if ((number = numberBetween("DEAL ", " DOWN"))) {
    if (accept(number)) start(FEEDING, FEED_MOTOR);
  } else if ((number = numberBetween("DEAL ", " UP")) && accept(number)) {
    digitalWrite(FLIPPER, HIGH);
    start(FEEDING, FEED_MOTOR);
  }
}

void listen() {
  int next = Serial.read();
  if (next == '\n' || next == '\r') {
    line[lineLength] = '\0';
    if (lineLength > 0 && !lineSpoilt) obey();
    lineLength = 0;
    lineSpoilt = false;
  } else if (next >= ' ' && lineLength < sizeof line - 1) {
    line[lineLength++] = next;
  } else if (next >= 0) {
    lineSpoilt = true;
  }
}

// A flicker at a card's edge must not pass for a whole card.
void watchGate() {
  if ((digitalRead(EXIT_GATE) == LOW) == gateBlocked) {
    gateMovedMs = millis();
  } else if (millis() - gateMovedMs >= GATE_STEADY_MS) {
    gateBlocked = !gateBlocked;
  }
}

void runMotors() {
  static const char *card = "";
  unsigned long elapsedMs = millis() - startedMs;
  if (work == SHUFFLING) {
    if (elapsedMs >= SHUFFLE_MS) finish("DONE", "");
  } else if (work == FEEDING && gateBlocked) {
    work = LEAVING;
    card = identifyCard();
  } else if (work == LEAVING && !gateBlocked) {
    finish("DONE", card);
  } else if (work != IDLE && elapsedMs >= JAM_MS) {
    finish("ERROR", "JAM");
  }
}

void setup() {
  pinMode(FEED_MOTOR, OUTPUT);
  pinMode(SHUFFLE_MOTOR, OUTPUT);
  pinMode(FLIPPER, OUTPUT);
  pinMode(EXIT_GATE, INPUT_PULLUP);
  pinMode(DECK_SENSOR, INPUT_PULLUP);
  Serial.begin(9600);
  Serial.println();  // Ends whatever the restart cut short.
  Serial.println("RESET");
}

void loop() {
  watchGate();
  listen();
  runMotors();
}
