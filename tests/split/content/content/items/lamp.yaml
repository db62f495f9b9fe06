name: Brass Lamp
cheat: secret-rub
