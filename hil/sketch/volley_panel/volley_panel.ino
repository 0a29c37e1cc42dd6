// A panel for `volley live --serial`, on an Arduino Uno or Nano. docs/live.md shows the wiring, and
// docs/protocol.md the lines.

const byte holdSwitchPin = 2;   // To ground: closed holds fire.
const byte facingDialPin = A0;  // The wiper of a potentiometer between 5 V and ground.
// Each lamp is an LED and a resistor to ground.
const byte holdLampPin = 8;
const byte trackLampPin = 9;
const byte launchLampPin = 10;
const byte seekerLampPin = 11;
const byte warningLampPin = 12;
const byte linkLampPin = 13;

// Times are in milliseconds, and are only ever subtracted, so that they may wrap.
const unsigned long helloEvery = 250;
const unsigned long beatEvery = 1000;
const unsigned long lostAfter = 5000;
const unsigned long settleTime = 20;
const unsigned long dialEvery = 50;
const unsigned long flashTime = 1000;
const int dialNoise = 4;  // In steps of the converter, of which there are 1024.

enum Seeker { lost, searching, locked };

// A lamp that an event lights for a moment.
struct Flash {
  bool lit;
  unsigned long since;
  void start() {
    lit = true;
    since = millis();
  }
  bool shows() { return lit = lit && millis() - since < flashTime; }
};

char line[60];
byte lineLength;
bool welcomed;
unsigned long lastHeard, lastBeat;

bool holdSwitch, holdConfirmed;
int dialSent;

bool holding, tracking;
Seeker seeker;
Flash launch, warning;

void sendHoldSwitch() {
  holdConfirmed = false;
  Serial.println(holdSwitch ? F("SET HOLD_FIRE 1") : F("SET HOLD_FIRE 0"));
}

void sendDial(int reading) {
  dialSent = reading;
  Serial.print(F("SET FACING "));
  Serial.println(reading * 360L / 1024);
}

// Controls are sent as positions, never as toggles, so sending one again does no harm.
void join() {
  welcomed = true;
  sendHoldSwitch();
  sendDial(analogRead(facingDialPin));
  Serial.print(F("SUB HOLD_FIRE\nSUB TRACKS\nSUB LINK\nSUB SEEKER\nSUB WARNINGS\n"));
}

bool lineStarts(const char* start) { return strncmp(line, start, strlen(start)) == 0; }

void obeyLine() {
  lastHeard = millis();
  if (lineStarts("WELCOME ")) {
    join();
  } else if (lineStarts("ERR HELLO") || lineStarts("END ")) {
    welcomed = false;
  } else if (lineStarts("HOLD_FIRE ")) {
    holding = lineStarts("HOLD_FIRE 1");
    if (holding == holdSwitch) holdConfirmed = true;
  } else if (lineStarts("TRACKS ")) {
    tracking = !lineStarts("TRACKS 0");
  } else if (lineStarts("SEEKER ")) {
    seeker = lineStarts("SEEKER locked") ? locked : lineStarts("SEEKER searching") ? searching : lost;
  } else if (lineStarts("LINK away")) {
    launch.start();
  } else if (lineStarts("WARNING ")) {
    warning.start();
  }
}

void readLines() {
  while (Serial.available() > 0) {
    const char next = Serial.read();
    if (next == '\n') {
      line[lineLength] = '\0';
      lineLength = 0;
      obeyLine();
    } else if (lineLength < sizeof line - 1) {
      line[lineLength++] = next;
    }
  }
}

void keepInTouch() {
  if (millis() - lastHeard > lostAfter) welcomed = false;
  if (millis() - lastBeat < (welcomed ? beatEvery : helloEvery)) return;
  lastBeat = millis();
  Serial.println(welcomed ? F("PING") : F("HELLO arduino"));
  // The line may have been lost. Once it is confirmed, another device may overrule it.
  if (welcomed && !holdConfirmed) sendHoldSwitch();
}

void readHoldSwitch() {
  static unsigned long lastAgreed;
  if ((digitalRead(holdSwitchPin) == LOW) == holdSwitch) {
    lastAgreed = millis();
  } else if (millis() - lastAgreed >= settleTime) {
    holdSwitch = !holdSwitch;
    lastAgreed = millis();
    if (welcomed) sendHoldSwitch();
  }
}

void readDial() {
  static unsigned long lastRead;
  if (!welcomed || millis() - lastRead < dialEvery) return;
  lastRead = millis();
  const int reading = analogRead(facingDialPin);
  if (abs(reading - dialSent) > dialNoise) sendDial(reading);
}

void showLamps() {
  const bool blink = millis() & 256;
  digitalWrite(linkLampPin, welcomed);
  digitalWrite(holdLampPin, welcomed && holding);
  digitalWrite(trackLampPin, welcomed && tracking);
  digitalWrite(seekerLampPin, welcomed && (seeker == locked || (seeker == searching && blink)));
  digitalWrite(launchLampPin, launch.shows());
  digitalWrite(warningLampPin, warning.shows());
}

void setup() {
  pinMode(holdSwitchPin, INPUT_PULLUP);
  for (byte pin = holdLampPin; pin <= linkLampPin; ++pin) pinMode(pin, OUTPUT);
  Serial.begin(115200);
  holdSwitch = digitalRead(holdSwitchPin) == LOW;
}

void loop() {
  readLines();
  keepInTouch();
  readHoldSwitch();
  readDial();
  showLamps();
}
