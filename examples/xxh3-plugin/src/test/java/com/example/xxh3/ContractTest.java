package com.example.xxh3;

import dev.hashring.testkit.InstalledStrategiesContract;

class ContractTest extends InstalledStrategiesContract {}
