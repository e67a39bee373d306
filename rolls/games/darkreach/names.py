KEY = "darkreach"
INTRUSION = "intrusion"
