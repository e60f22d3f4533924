"""The buttons, the light and the buzzer, on gpiozero."""
