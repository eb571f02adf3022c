"""What `sleighbell doctor` tries: the devices and models, and how well each engine hears."""
