"""What all machines share: records, compiled code, the machine contract, picture and sound."""
